import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assert, expect, onTestFinished } from 'vitest';
import { loadScene } from '../../../core/index.ts';
import { launchEditor, scratchFolder, type EditorApp } from './editor-app.ts';
import { writeLevel } from './files.ts';

/** A folder in which to save a picture of each stage of a job. */
const { SPALL_PICTURES } = process.env;

/** Works in a new level, by mouse and keyboard alone. Without a GPU a frame takes seconds, so the scene is drawn last. */
export class Designer {
  readonly editor: EditorApp;
  readonly folder = scratchFolder();

  static async start(): Promise<Designer> {
    const level = writeLevel(join(scratchFolder(), 'empty.spall'));
    const editor = await launchEditor({ level, sharp: !!SPALL_PICTURES, thumbnails: !!SPALL_PICTURES });
    onTestFinished(() => editor.kill());
    await editor.showScene(false);
    return new Designer(editor);
  }

  constructor(editor: EditorApp) {
    this.editor = editor;
  }

  async hold(key: string, what: string, until: () => unknown): Promise<void> {
    await this.editor.page.keyboard.down(key);
    await this.editor.until(what, until);
    await this.editor.page.keyboard.up(key);
  }

  click(name: string, role: 'button' | 'tab' | 'radio' | 'treeitem' = 'button'): Promise<void> {
    return this.editor.page.getByRole(role, { name, exact: true }).first().click();
  }

  /** Clicks the field, and types the values with Tab after each. */
  async type(field: string, ...values: number[]): Promise<void> {
    await this.editor.page.getByRole('spinbutton', { name: field, exact: true }).last().click();
    for (const value of values) {
      await this.editor.page.keyboard.type(String(value));
      await this.editor.press('Tab');
    }
  }

  /** Repeats the selection. */
  async array(pattern: string, fields: Record<string, number[]>): Promise<void> {
    await this.editor.press('ControlOrMeta+Shift+D');
    await this.click(pattern, 'radio');
    for (const [field, values] of Object.entries(fields)) await this.type(field, ...values);
    await this.editor.choose('Create');
    await this.editor.baked();
  }

  async objects(kind: string): Promise<Record<string, any>[]> {
    return (await this.editor.level()).objects.filter((object) => object.kind === kind);
  }

  eye(): Promise<number[]> {
    return this.editor.read(({ useViewport }) => useViewport.getState().viewport.rig.eye);
  }

  async lost(id: string): Promise<number> {
    const { parts, standing } = await this.editor.report(id);
    return parts - standing;
  }

  async picture(name: string): Promise<void> {
    const job = expect.getState().currentTestName!.split(':')[0].replaceAll(' ', '-');
    if (!SPALL_PICTURES) return;
    await this.editor.showScene(true);
    await this.editor.screenshot(join(SPALL_PICTURES, `${job}-${name}.png`));
    await this.editor.showScene(false);
  }

  /** Saves, opens the file in place of a new level, and exports. Gives the ids of the exported objects. */
  async deliver(): Promise<string[]> {
    const { editor, folder } = this;
    const [path, exported] = [join(folder, 'level.spall'), join(folder, 'level.glb')];
    await editor.saveAs(path);
    const saved = await editor.level();
    await editor.press('ControlOrMeta+N');
    await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 0);
    await editor.open(path);
    assert.deepEqual([await editor.level(), await editor.problems()], [saved, []]);
    await editor.exportTo(exported);
    await editor.showScene(true);
    assert.deepEqual(editor.errors, []);
    return (await loadScene(readFileSync(exported))).objects.map(({ id }) => id);
  }
}
