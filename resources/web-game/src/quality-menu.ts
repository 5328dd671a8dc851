import { QUALITIES, qualityOf, type Quality } from '../../graphics/quality.ts';
import { element } from './page.ts';

const KEY = 'spall.quality';

/** A page in another site's frame may be refused storage. The choice then lasts as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function rememberedQuality(): Quality {
  return qualityOf(withStorage((storage) => storage.getItem(KEY)));
}

export function offerQualities(choose: (quality: Quality) => void): void {
  const list = element<HTMLSelectElement>('quality');
  list.append(...Object.entries(QUALITIES).map(([quality, title]) => new Option(title, quality)));
  list.value = rememberedQuality();
  list.onchange = () => {
    withStorage((storage) => storage.setItem(KEY, list.value));
    choose(qualityOf(list.value));
  };
}
