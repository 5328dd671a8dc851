import { MARKS, ROUGH_BREAKS, SOUND, TERRAIN_PAINT, type Loss } from '../losses.ts';

/** What the add-on does not do, the gravest first. */
export const GODOT_LOSSES: readonly Loss[] = [
  {
    title: 'Stress',
    of: 'stress',
    outcome: 'An object stands while any bond leads to the ground. Ship a demolition that relies on stress as a take.',
  },
  { title: 'Ropes', of: 'ropes', outcome: 'What hangs on them falls. Add joints of your own.' },
  { title: 'Roof sag and sliding tiles', of: 'roofs', outcome: 'A roof stays up while any wall holds it.' },
  {
    title: 'Damage from falls and collisions',
    of: 'breaks',
    everywhere: true,
    outcome: 'Wreckage lands whole, and crushes nothing.',
  },
  { title: 'Cover from blasts', of: 'breaks', everywhere: true, outcome: 'A blast reaches all within its radius.' },
  { title: 'Bursting of props', of: 'props', outcome: 'Only shots and blasts break them.' },
  { title: 'The strength of hinges', of: 'weakHinges', outcome: 'They hold until a part that they tie is broken.' },
  { title: 'Panes that shatter whole', of: 'panes', outcome: 'Glass breaks only where it is hit.' },
  { title: 'Dents from falls and collisions', of: 'dents', outcome: 'Only shots and blasts dent.' },
  { title: 'New heaps', of: 'heaps', everywhere: true, outcome: 'Rubble vanishes, and only a take leaves heaps.' },
  {
    title: 'Bars in reinforced concrete',
    of: 'reinforcement',
    outcome: 'They hold nothing, and show only in the breaks that a take made.',
  },
  { title: 'Burning and dissolving', of: 'burning', outcome: 'A demolished building goes at once.' },
  { title: 'Sagging of holed bags', of: 'sand' },
  TERRAIN_PAINT,
  ROUGH_BREAKS,
  MARKS,
  SOUND,
];
