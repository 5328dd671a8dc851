import { create } from 'zustand';

/** The one that the Materials panel shows. */
export const useChosenMaterial = create<{ readonly id?: string }>(() => ({}));

export function chooseMaterial(id: string): void {
  useChosenMaterial.setState({ id });
}
