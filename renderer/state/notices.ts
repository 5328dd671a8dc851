import { host } from '../host/current-host.ts';
import { editorStore } from './store.ts';

const INFO_MS = 5000;
const MAX_NOTICES = 4;

export interface Notice {
  readonly severity: 'info' | 'warning' | 'error';
  readonly message: string;
  /** A `passing` action can be had elsewhere too, and does not keep its notice up. */
  readonly action?: { readonly title: string; readonly passing?: boolean; run(): void };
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
  if (severity === 'info' && (!action || action.passing)) setTimeout(() => dismissNotice(notice), INFO_MS);
}

const OWN_FAULT = 'Spall ran into a fault of its own.';

/**
 * The cause in words for a designer. A refusal from the desktop host loses its class on the way here, and is known by
 * being a whole sentence. Any other exception is a fault in Spall, whose text would mean nothing to them.
 */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return OWN_FAULT;
  if (error.name === 'QuotaExceededError') return "The browser's storage is full.";
  return error.name === 'InputError' || (error.name === 'Error' && error.message.endsWith('.'))
    ? error.message
    : OWN_FAULT;
}

/** What a report of the fault needs. */
export function copyDetails(error: unknown): Promise<void> {
  return host.copyText((error instanceof Error && error.stack) || String(error));
}

/** `outcome` says what has come of it, and goes first. */
export function notifyError(error: unknown, outcome?: string, action?: Notice['action']): void {
  const cause = causeOf(error);
  if (cause !== OWN_FAULT) return notify('error', outcome ? `${outcome} ${cause}` : cause, action);
  console.warn(error);
  const details = { title: 'Copy details', run: () => copyDetails(error) };
  notify('error', `${outcome ?? 'That did not work, but the level is intact.'} ${cause}`, action ?? details);
}

/** Runs what the user asked for, and shows a failure as a notice. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notifyError(error);
  }
}
