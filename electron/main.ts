import { app, Menu, nativeTheme, protocol, session } from 'electron';
import { join } from 'pathe';
import { APP_SCHEME, serveEditor } from './app-scheme.ts';
import { EditorWindows } from './editor-windows.ts';
import { levelsAmong } from './launch-arguments.ts';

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
  // Without this there is no WebGL on a machine with no usable GPU. Chromium keeps its software renderer from
  // strangers' pages, and the app loads only its own.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');

  const windows = app.whenReady().then(() => {
    nativeTheme.themeSource = 'dark';
    restrictSession();
    protocol.handle(APP_SCHEME, (request) => serveEditor(join(app.getAppPath(), 'renderer'), request.url));
    return new EditorWindows();
  });
  const open = async (paths: readonly string[]) => (await windows).open(paths);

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
