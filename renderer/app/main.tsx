import { createRoot } from 'react-dom/client';
import { listenForShortcuts } from '../actions/shortcuts.ts';
import { allActions } from '../actions/table.ts';
import { attempt } from '../state/notices.ts';
import { closePopupOnPress } from '../ui/popups.ts';
import { commitTypingOnPress } from '../ui/typing.ts';
import { App } from './app.tsx';
import { feedNativeMenus } from './native-menus.ts';
import { STARTUP } from './slots.ts';

listenForShortcuts(allActions);
commitTypingOnPress();
closePopupOnPress();
feedNativeMenus();
for (const start of STARTUP) void attempt(start);
createRoot(document.getElementById('root')!).render(<App />);
