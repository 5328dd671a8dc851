import { WEAPONS } from './weapons.ts';

// Names come from other people's files. They reach the page through `textContent` alone.

type PageState = 'loading' | 'failed' | 'menu' | 'playing';

export function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function isPlaying(): boolean {
  return document.body.dataset.state === 'playing';
}

export function hasFailed(): boolean {
  return document.body.dataset.state === 'failed';
}

export function showState(state: PageState, message = ''): void {
  document.body.dataset.state = state;
  write('message', message);
  if (state === 'menu') element('play').focus();
}

export function showTitle(title: string): void {
  document.title = title;
  write('title', title);
}

export function showStatus(status: string): void {
  write('status', status);
}

export function showHud(weapon: number, target: string, standing: number): void {
  const list = element('weapons');
  WEAPONS.forEach(({ title }, index) => {
    const item =
      list.children[index] ?? list.appendChild(Object.assign(document.createElement('li'), { textContent: title }));
    item.ariaCurrent = String(index === weapon);
  });
  write('target', target);
  write('share', `${Math.floor(100 * standing)} %`);
  element<HTMLMeterElement>('meter').value = standing;
}
