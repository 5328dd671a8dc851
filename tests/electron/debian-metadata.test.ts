import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { controlFile, debianVersion, DESKTOP_ENTRY, MIME_INFO } from '../../electron/build/debian/metadata.ts';
import project from '../../package.json' with { type: 'json' };

const BUILD = { version: '1.2.3', architecture: 'amd64', installedKiB: 300, libraries: 'libc6 (>= 2.25)' };

const valueOf = (text, key) => new RegExp(`^${key}(?:: |=)(.*)$`, 'm').exec(text)?.[1];

test('the control file is one paragraph with the fields that Debian Policy 5.3 requires', () => {
  const control = controlFile(BUILD);
  expect(control).toMatch(/^([A-Z][\w-]+: \S.*\n( \S.*\n)*)+$/);
  expect(valueOf(control, 'Package')).toMatch(/^[a-z0-9][a-z0-9+.-]+$/);
  expect(valueOf(control, 'Version')).toBe('1.2.3');
  expect(valueOf(control, 'Architecture')).toBe('amd64');
  expect(valueOf(control, 'Description').length).toBeLessThan(80);
});

test('the maintainer has an address only where one is given', () => {
  const maintainer = (email) => valueOf(controlFile({ ...BUILD, email }), 'Maintainer');
  expect(maintainer('')).toBe('The Spall contributors');
  expect(maintainer('team@example.org')).toBe('The Spall contributors <team@example.org>');
});

test('a pre-release has the tilde that sorts it before its release, and no Debian revision', () => {
  expect(debianVersion('1.0.0-beta.2')).toBe('1.0.0~beta.2');
  expect(debianVersion('1.0.0-rc-1')).toBe('1.0.0~rc.1');
  expect(debianVersion('1.0.0+build-7')).toBe('1.0.0+build.7');
});

test('a package built on Ubuntu 24.04 also accepts the names that its libraries have in Debian 12', () => {
  const libraries = 'libasound2t64 (>= 1.0.17), libc6 (>= 2.25), libglib2.0-0t64';
  expect(valueOf(controlFile({ ...BUILD, libraries }), 'Depends')).toContain(
    'libasound2t64 (>= 1.0.17) | libasound2 (>= 1.0.17), libc6 (>= 2.25), libglib2.0-0t64 | libglib2.0-0,',
  );
});

test('the desktop entry opens levels with the program that electron-builder makes, not with the command line', () => {
  const builder = readFileSync('electron-builder.yml', 'utf8');
  const [program, mimeType] = [valueOf(builder, ' +executableName'), valueOf(builder, ' +mimeType')];
  expect(valueOf(DESKTOP_ENTRY, 'Exec')).toBe(`${program} %F`);
  expect(project.bin).not.toHaveProperty(program);
  expect(valueOf(DESKTOP_ENTRY, 'MimeType')).toBe(`${mimeType};`);
  expect(MIME_INFO).toContain(`<mime-type type="${mimeType}">`);
  expect(MIME_INFO).toContain('<glob pattern="*.spall"/>');
});
