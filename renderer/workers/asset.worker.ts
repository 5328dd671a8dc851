import { expose } from 'comlink';
import { bakeAsset, type AssetOrder } from '../../core/authoring.ts';

const api = { bake: (order: AssetOrder) => bakeAsset(order, async () => {}) };

export type AssetApi = typeof api;
expose(api);
