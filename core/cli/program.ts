import { Command, CommanderError, Option } from 'commander';
import { EXPORT_TARGETS } from '../export/targets.ts';
import { InputError } from '../input-error.ts';
import { check } from './check-command.ts';
import { VERSION } from './disk-files.ts';
import { exportLevel, type ExportFlags } from './export-command.ts';
import { inspect } from './inspect-command.ts';
import { play } from './play-command.ts';
import { printable, type Terminal } from './terminal.ts';

const Status = { done: 0, badInput: 1, wrongUsage: 2 } as const;

const STATUS_HELP = '\nExit status: 0 done, 1 the input has a problem, 2 wrong usage.';
const TARGET_HELP = [
  '\nTargets:',
  ...EXPORT_TARGETS.map(({ name, output, description }) => `  ${name.padEnd(8)}${output.padEnd(8)}${description}`),
].join('\n');

/** `onErrors` hears of a check that has run to its end and found some. */
export function createProgram(terminal: Terminal, onErrors: () => void): Command {
  const program = new Command('spall')
    .description('Checks, inspects, plays and exports destructible levels.')
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: terminal.out, writeErr: terminal.err })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', STATUS_HELP);
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<level>', 'a .spall level, or a GLB that Spall exported')
      .option('--json', 'print one JSON object');

  command('check', "list a level's problems; status 1 if any is an error").action(async (path, flags) => {
    if (!(await check(path, flags, terminal))) onErrors();
  });

  command('inspect', 'show what the bake makes: parts, mass and size')
    .option('--bonds', 'add the forces and stresses between objects, under their own weight')
    .action((path, flags) => inspect(path, flags, terminal));

  command('play', 'simulate without a window, and report what broke')
    .option('--script <file>', 'timed actions to play; without it, the level stands for 5 s')
    .action((path, flags) => play(path, flags, terminal));

  const targetOption = new Option('--target <name>', 'what to write; by default scene, or take with --take');
  command('export', 'write a level for a game or another program')
    .requiredOption('-o, --output <path>', 'the GLB file, or the folder for a target that has several files')
    .addOption(targetOption.choices(EXPORT_TARGETS.map(({ name }) => name)))
    .option('--take <script>', 'play this script, and record it as an animation')
    .option('--force', 'write into a folder that Spall did not make')
    .addHelpText('after', TARGET_HELP)
    .action((path: string, flags: ExportFlags & { target?: string }, self: Command) => {
      const { take, target: name = take === undefined ? 'scene' : 'take' } = flags;
      const target = EXPORT_TARGETS.find((each) => each.name === name)!;
      if (flags.output === '') self.error('error: --output needs a path');
      if (target.script === 'required' && take === undefined)
        self.error(`error: --target ${name} needs --take <script>`);
      if (target.script === 'unused' && take !== undefined) self.error(`error: --target ${name} has no use for --take`);
      return exportLevel(path, target, flags, terminal);
    });
  return program;
}

/** Runs one command line, and gives its exit status. */
export async function runSpall(args: readonly string[], terminal: Terminal): Promise<number> {
  let status: number = Status.done;
  try {
    await createProgram(terminal, () => (status = Status.badInput)).parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? Status.done : Status.wrongUsage;
    const message =
      error instanceof InputError ? error.message : `a fault in Spall stopped "${args.join(' ')}": ${error}`;
    terminal.err(printable([`error: ${message}`]));
    return Status.badInput;
  }
}
