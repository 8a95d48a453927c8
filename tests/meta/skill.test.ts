import { Command } from 'commander';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { LAYER_NAMES } from '../../nodes/meta/batch/layers.ts';
import { packagePath } from '../../runtime/package.ts';
import { readText } from '../../runtime/text.ts';

const read = (path) => readText(packagePath(path));
const skill = read('skills/stagecraft/SKILL.md');
const evals = read('skills/stagecraft/evals/evals.json');

const program = new Command('stagecraft');
for (const module of Object.values(import.meta.glob('../../cli/*/command.ts', { eager: true })))
  for (const [name, add] of Object.entries(module)) if (/^add\w+Commands?$/.test(name)) add(program);

const everyCommand = (command) => [command, ...command.commands.flatMap(everyCommand)];
const flagsOf = (command) => command.options.map(({ long }) => long);

/** What a command line, or a bare flag, names that the program lacks. */
function unknownIn(line) {
  const [first, ...words] = line.split(/\s+/);
  let command = program;
  if (first === 'stagecraft') {
    while (command.commands.length > 0) {
      const named = command.commands.find((candidate) => candidate.name() === words[0]);
      // Only a placeholder, or nothing, may stand where a subcommand could.
      if (!named && /^[a-z]/.test(words[0] ?? '')) return [`${line}: ${words[0]}`];
      const next = named ?? command.commands.find((candidate) => candidate.name() === command._defaultCommandName);
      if (!next) break;
      if (named) words.shift();
      command = next;
    }
  }
  const known = first === 'stagecraft' ? flagsOf(command) : everyCommand(program).flatMap(flagsOf);
  return [first, ...words]
    .filter((word) => word.startsWith('--') && !known.includes(word))
    .map((flag) => `${line}: ${flag}`);
}

it('the skill, its plugin, its evals and the workflow are versioned together', () => {
  const { name, metadata } = parse(skill.split('---')[1]);
  expect(JSON.parse(read('.claude-plugin/plugin.json'))).toMatchObject({ name, version: metadata.version });
  expect(JSON.parse(read('.claude-plugin/marketplace.json')).plugins).toEqual([{ name, source: './' }]);
  expect(JSON.parse(evals)).toMatchObject({ skill_name: name, version: metadata.version });
  expect(metadata.version).toMatch(new RegExp(`^${parse(read('workflow.yaml')).version}\\.\\d+\\.\\d+$`));
});

it('every command and flag that the skill and its evals name exists', () => {
  const lines = [...(skill + evals).matchAll(/`([^`\n]+)`/g)]
    .map(([, line]) => line)
    .filter((line) => /^(stagecraft |--)/.test(line));
  expect(lines.length).toBeGreaterThan(25);
  expect(lines.flatMap(unknownIn)).toEqual([]);
  expect(['stagecraft lab fly', 'stagecraft lab run --seeds 1', '--fly'].flatMap(unknownIn)).toHaveLength(3);
});

it('the help and the manual name every layer', () => {
  const { description } = everyCommand(program)
    .flatMap(({ options }) => options)
    .find(({ long }) => long === '--without');
  for (const text of [description, read('docs/meta.md')])
    expect(LAYER_NAMES.filter((name) => !text.includes(name))).toEqual([]);
});
