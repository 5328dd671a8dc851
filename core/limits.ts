/** Input past these is refused before memory is spent on it. */
export const LIMITS = {
  levelBytes: 64 * 1024 * 1024,
  objects: 50_000,
  nesting: 64,
  /** In the JSON of one file: lists, objects and fields together; numbers and texts; the fields of one object. */
  jsonNodes: 5_000_000,
  jsonLiterals: 10_000_000,
  jsonFields: 100_000,
  parts: 500_000,
  /** Bonds between objects, and also pairs of objects whose boxes meet. Only a heap of copies in one place has so many. */
  outerBonds: 2_000_000,
  /** Cubes packed on every side have 13 bonds each. */
  outerBondsByParts: { base: 100_000, perPart: 16 },
  objectsInOnePlace: 500,
  piecesInObject: 10_000,
  nodeRules: 256,
  /** Pairs of one model's parts, from different meshes, whose boxes meet. */
  meshPairs: { base: 100_000, perPart: 50 },
  /** Of a prism: its outline and its holes together. */
  outlineCorners: 1000,
  outlineHoles: 100,
  steps: 200,
  /** Of a room's outline, and the metres of one of its sides. */
  roomCorners: 64,
  roomSide: 150,
  /** Each side of a roof in metres, after scale; and its rise over its run. */
  roofSide: { least: 0.1, most: 200 },
  roofPitch: 20,
  /** Tiles, cells or bags in one object. */
  layeredParts: 50_000,
  /** Heights along one side of a terrain. */
  terrainSide: 1025,
  heightMapBytes: 16 * 1024 * 1024,
  /** Of a material's image: pixels along a side, its file, and the files of a level together. */
  imageSide: 8192,
  imageBytes: 64 * 1024 * 1024,
  allImageBytes: 512 * 1024 * 1024,
  /** Outsides and insides of the materials in use that have images. */
  texturedSurfaces: 128,
  modelBytes: 1024 * 1024 * 1024,
  modelTriangles: 5_000_000,
  atlasSide: 4096,
  navigationTiles: 50_000,
} as const;
