import type { Baker } from '../contract.ts';
import { bakeBlock } from './block.ts';

export const bakeGraph: Baker = (request) => bakeBlock(request);
