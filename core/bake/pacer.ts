export interface BakeControls {
  readonly signal?: AbortSignal;
  onProgress?(share: number): void;
}

export type Pace = (share: number) => Promise<void>;

/** The longest that a bake keeps its thread from hearing of a cancel, in milliseconds. */
const SLICE = 50;

/** Reports progress and gives way now and then. The clock decides only when, never what is baked. */
export function pacer({ signal, onProgress }: BakeControls): Pace {
  let sliceStart = performance.now();
  return async (share) => {
    if (performance.now() - sliceStart > SLICE && (signal || onProgress)) {
      onProgress?.(share);
      await new Promise((resume) => setTimeout(resume));
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
