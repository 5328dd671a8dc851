const tinted = (base: string, color: string) => ({ base, color });

export const MATERIALS = {
  'ochre-plaster': tinted('plaster', '#dfb060'),
  'rose-plaster': tinted('plaster', '#d8917c'),
  'cream-plaster': tinted('plaster', '#efe4c8'),
  'blue-plaster': tinted('plaster', '#93b3c4'),
  'sage-plaster': tinted('plaster', '#aebd92'),
  'red-tile': tinted('roof-tile', '#b0573a'),
  'brown-tile': tinted('roof-tile', '#7d4a36'),
  slate: tinted('roof-tile', '#565e69'),
  verdigris: tinted('roof-tile', '#5d9482'),
  sandstone: { ...tinted('stone', '#cdb994'), pattern: 'brick' },
  granite: { base: 'stone', compression: 60e6, shear: 6e6, toughness: 400e3 },
  'white-wood': tinted('wood', '#f1ece0'),
  'green-wood': tinted('wood', '#3d6650'),
  'red-wood': tinted('wood', '#c22c1e'),
  'yellow-steel': { ...tinted('steel', '#e0a616'), outer: 'plaster' },
  'black-steel': tinted('steel', '#3c3f45'),
  paving: tinted('stone', '#99948b'),
  water: { ...tinted('earth', '#40697a'), outer: 'steel' },
};
