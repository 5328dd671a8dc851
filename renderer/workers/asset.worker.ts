import { expose } from 'comlink';
import { bakeAsset, runErrand, type AssetOrder } from '../../core/authoring.ts';

const api = { bake: (order: AssetOrder) => bakeAsset(order, async () => {}), errand: runErrand };

export type AssetApi = typeof api;
expose(api);
