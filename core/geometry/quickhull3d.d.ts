declare module 'quickhull3d/dist/quickhull3d.js' {
  export { default } from 'quickhull3d';
}
