import { app, Menu, nativeTheme, protocol, session } from 'electron';
import { join } from 'pathe';
import { resolvePath } from '../renderer/host/resolve-path.ts';
import { extensionOf } from '../core/models/extensions.ts';
import { APP_SCHEME, serveEditor } from './app-scheme.ts';
import { EditorWindow } from './editor-window.ts';

function levelsAmong(args: readonly string[], folder: string): string[] {
  return args
    .filter((arg) => !arg.startsWith('-') && extensionOf(arg) === 'spall')
    .map((arg) => resolvePath(folder, arg));
}

function restrictSession(): void {
  const isAllowed = (permission: string) => permission === 'pointerLock';
  session.defaultSession.setPermissionRequestHandler((_page, permission, reply) => reply(isAllowed(permission)));
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  session.defaultSession.webRequest.onBeforeRequest(
    { urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    (_request, reply) => reply({ cancel: true }),
  );
}

function start(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: APP_SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  Menu.setApplicationMenu(null);

  const editor = app.whenReady().then(() => {
    nativeTheme.themeSource = 'dark';
    restrictSession();
    protocol.handle(APP_SCHEME, (request) => serveEditor(join(app.getAppPath(), 'renderer'), request.url));
    return new EditorWindow();
  });
  const open = async (paths: readonly string[]) => {
    const window = await editor;
    for (const path of paths) window.openLevel(path);
    window.focus();
  };

  void open(levelsAmong(process.argv, process.cwd()));
  app.on('second-instance', (_event, args, folder) => void open(levelsAmong(args, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void open([path]);
  });
  app.on('window-all-closed', () => app.quit());
}

if (app.requestSingleInstanceLock()) start();
else app.quit();
