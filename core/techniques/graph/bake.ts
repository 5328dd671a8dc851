import type { Baker } from '../contract.ts';
import { bakeBlock } from './block.ts';
import { bakeModel } from './model/bake-model.ts';

export const bakeGraph: Baker = (request) => (request.model ? bakeModel(request, request.model) : bakeBlock(request));
