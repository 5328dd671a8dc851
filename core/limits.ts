/** Input past these is refused before memory is spent on it. */
export const LIMITS = {
  levelBytes: 64 * 1024 * 1024,
  objects: 50_000,
  nesting: 64,
  parts: 500_000,
  /** Bonds between objects, and also pairs of objects whose boxes meet. Only a heap of copies in one place has so many. */
  outerBonds: 2_000_000,
  piecesInObject: 10_000,
  /** Tiles, cells or bags in one object. */
  layeredParts: 50_000,
  modelBytes: 1024 * 1024 * 1024,
  modelTriangles: 5_000_000,
  atlasSide: 4096,
} as const;
