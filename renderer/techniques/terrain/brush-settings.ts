import { ArrowDownToLine, ArrowUpFromLine, Minus, Waves } from 'lucide-react';
import type { Brush } from '../../../core/authoring.ts';
import { rememberedStore } from '../../state/store.ts';

export const useBrush = rememberedStore<Brush>('terrain-brush', { effect: 'raise', radius: 4, strength: 0.5 });

export const BRUSHES = [
  { value: 'raise', title: 'Raise', icon: ArrowUpFromLine },
  { value: 'lower', title: 'Lower', icon: ArrowDownToLine },
  { value: 'smooth', title: 'Smooth', icon: Waves },
  { value: 'flatten', title: 'Flatten', icon: Minus },
] as const;

export function brushTitle(effect: Brush['effect']): string {
  return `${BRUSHES.find(({ value }) => value === effect)!.title} terrain`;
}
