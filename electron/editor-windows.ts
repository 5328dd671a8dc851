import { app } from 'electron';
import { normalize } from 'pathe';
import { EditorWindow } from './editor-window.ts';
import { Profile } from './files/remembered-levels.ts';

/** The app's windows. Each has a level, a reach on the disk and a copy of unsaved work of its own. */
export class EditorWindows {
  readonly #profile = new Profile(normalize(app.getPath('userData')));
  /** The one that was used last comes first. */
  #windows: EditorWindow[] = [];

  /** A level that a window already shows is left there. Of the rest, the first goes to the window in front. */
  open(paths: readonly string[]): void {
    const showing = paths.map((path) => this.#windows.find((window) => window.shows(path)));
    const front = this.#windows[0] ?? this.#add();
    let free = showing.includes(front) ? undefined : front;
    if (paths.length === 0) front.focus();
    paths.forEach((path, index) => {
      if (showing[index]) return showing[index].focus();
      const window = free ?? this.#add();
      free = undefined;
      window.openLevel(path);
      window.focus();
    });
  }

  #add(): EditorWindow {
    const others = () => this.#windows.filter((other) => other !== window);
    const window: EditorWindow = new EditorWindow({
      profile: this.#profile,
      isInFront: () => this.#windows[0] === window,
      openWindow: () => this.#add(),
      onFocus: () => {
        if (this.#windows[0] === window) return;
        this.#windows = [window, ...others()];
        window.showMenus();
      },
      onClosed: () => {
        this.#windows = others();
        this.#windows[0]?.showMenus();
      },
    });
    this.#windows.unshift(window);
    return window;
  }
}
