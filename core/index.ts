export { InputError } from './input-error.ts';
export { DestructionView } from './view/destruction-view.ts';
export { Stage } from './view/stage/stage.ts';
