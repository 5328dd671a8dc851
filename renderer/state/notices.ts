import { editorStore } from './store.ts';

const INFO_MS = 5000;
const MAX_NOTICES = 4;

export interface Notice {
  readonly severity: 'info' | 'warning' | 'error';
  readonly message: string;
  readonly action?: { readonly title: string; run(): void };
}

export const useNotices = editorStore<{ notices: readonly Notice[] }>({ notices: [] });

export function dismissNotice(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

/** Plain information fades by itself; the rest stays until it is dismissed. */
export function notify(severity: Notice['severity'], message: string, action?: Notice['action']): void {
  const notice = { severity, message, action };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.message !== message), notice].slice(-MAX_NOTICES),
  }));
  if (severity === 'info' && !action) setTimeout(() => dismissNotice(notice), INFO_MS);
}

export function notifyError(error: unknown): void {
  notify('error', error instanceof Error ? error.message : String(error));
}

/** Runs what the user asked for, and shows a failure as a notice. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notifyError(error);
  }
}
