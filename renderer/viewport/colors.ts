/** What is drawn over the level. Brighter than the panels' tokens, as it must hold up against sky and concrete. */
export const COLORS = {
  axes: ['#ff4d55', '#7fdc3a', '#3f92ff'],
  selected: '#ff9a3c',
  hot: '#ffe45c',
  plain: '#ffffff',
  ink: '#16181c',
  snap: '#ff5cf0',
  pending: '#c9d2dc',
  fault: '#ff4f7b',
  anchor: '#3fa9ff',
  weld: '#35e0d2',
  joint: '#ff8ad8',
  charge: '#ff6248',
  trigger: '#ffd23f',
  marker: '#8be05a',
  blob: '#c58bff',
  group: '#c9d2dc',
} as const;
