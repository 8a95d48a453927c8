import { join } from 'node:path';
import { z } from 'zod';
import { toJson, writeAtomic } from '../../files.ts';
import { type Agent, Count, fileText, linesLike, NO_USAGE, variablesLike, worksOnFiles } from './agents.ts';
import { modelSettings } from './codex-config.ts';

const CodexTurn = z.object({
  type: z.literal('turn.completed'),
  usage: z.object({ input_tokens: Count, cached_input_tokens: Count, output_tokens: Count }),
});
const CodexFailure = z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) });

/** Each of these reaches past the folder. */
const FEATURES = ['apps', 'plugins', 'hooks', 'memories', 'browser_use', 'computer_use'];
const FILE_FEATURES = ['shell_tool', 'unified_exec', 'view_image'];
const SETTINGS = [
  'web_search="disabled"',
  'approval_policy="never"',
  'agents.enabled=false',
  'skills.include_instructions=false',
  // Keeps its login out of the shell that the model uses.
  'shell_environment_policy.ignore_default_excludes=false',
];

export const codex: Agent = {
  program: 'codex',
  isolation:
    'Command: Codex was started in a folder that held only the request, with no shell and no file system for a role that has no files. This is weaker than an API call: with a shell it can read the whole disk, and the user’s own AGENTS.md still loads.',
  start({ folder, prompt, images, schema, folders, argv }) {
    const isBlind = !worksOnFiles(folders);
    const own = modelSettings(argv);
    if (schema) writeAtomic(join(folder, 'reply.schema.json'), toJson(schema));
    const args = [
      [
        'exec',
        '--json',
        ...(schema ? ['--output-schema', 'reply.schema.json'] : []),
        '--output-last-message',
        'reply.json',
      ],
      images.flatMap((name) => ['--image', name]),
      ['--sandbox', folders.workspace ? 'workspace-write' : 'read-only', '--skip-git-repo-check', '--ephemeral'],
      ['--ignore-user-config', ...[...own.settings, ...SETTINGS].flatMap((setting) => ['-c', setting])],
      [...(isBlind ? FILE_FEATURES : []), ...FEATURES].flatMap((feature) => ['--disable', feature]),
    ];
    // apply_patch has no switch, and even a patch that is refused tells whether a file holds a line.
    const noFiles = isBlind && { CODEX_EXEC_SERVER_URL: 'none' };
    const env = { ...variablesLike(/^CODEX_(API_KEY|ACCESS_TOKEN)$/), ...own.env, ...noFiles };
    return { args: args.flat(), input: prompt, env };
  },
  read(stdout, folder) {
    const used = linesLike(CodexTurn, stdout).at(-1)?.usage;
    return {
      text: fileText(join(folder, 'reply.json')),
      error: linesLike(CodexFailure, stdout).at(-1)?.error.message,
      usage: used && {
        ...NO_USAGE,
        inputTokens: used.input_tokens,
        cachedTokens: used.cached_input_tokens,
        outputTokens: used.output_tokens,
      },
    };
  },
};
