import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { type Agent, Count, linesLike, NO_USAGE, variablesLike, worksOnFiles } from './agents.ts';

const ClaudeResult = z.object({
  type: z.literal('result'),
  subtype: z.string().catch(''),
  is_error: z.boolean().catch(false),
  result: z.string().optional().catch(undefined),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().nonnegative().optional(),
  usage: z
    .object({
      input_tokens: Count,
      output_tokens: Count,
      cache_read_input_tokens: Count,
      cache_creation_input_tokens: Count,
    })
    .prefault({} as never),
});

const OWN_VARIABLES = /^(CLAUDE_CODE_|ANTHROPIC_(API_KEY|AUTH_TOKEN|CUSTOM_HEADERS)$)/;
/** A cloud's credentials go only to a Claude Code that is set to use that cloud. */
const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(GOOGLE_APPLICATION_CREDENTIALS|CLOUDSDK_)/,
  CLAUDE_CODE_USE_FOUNDRY: /^(ANTHROPIC_FOUNDRY|AZURE)_/,
};

function login() {
  const used = Object.entries(CLOUDS).filter(([name]) => /^(1|true|yes|on)$/i.test(process.env[name] ?? ''));
  return variablesLike(OWN_VARIABLES, ...used.map(([, names]) => names));
}

export const claudeCode: Agent = {
  program: 'claude',
  // It has no shell to do these with.
  needsTools: ['copy_file', 'delete_file'],
  isolation:
    'Command: Claude Code was started in a folder that held only the request, with file tools for a role that has files and no tools for any other. This is weaker than an API call: Claude Code alone keeps it to those.',
  start({ folder, prompt, images, schema, folders, usdLeft }) {
    const tools = worksOnFiles(folders) ? `Read,Glob,Grep${folders.workspace ? ',Edit,Write' : ''}` : '';
    // With no tool to open them, pictures have to come with the message.
    const pictures = images.flatMap((name) => [
      { type: 'text', text: name },
      {
        type: 'image',
        source: { type: 'base64', media_type: 'image/png', data: fs.readFileSync(join(folder, name), 'base64') },
      },
    ]);
    const message = { role: 'user', content: [{ type: 'text', text: prompt }, ...pictures] };
    const args = [
      ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
      schema ? ['--json-schema', JSON.stringify(schema)] : [],
      ['--max-budget-usd', Math.max(usdLeft, 0.0001).toFixed(4)],
      ['--tools', tools, '--strict-mcp-config'],
      // The user's own mode could allow more, and their hooks and memory could tell a role what it must not know.
      ['--permission-mode', folders.workspace ? 'acceptEdits' : 'dontAsk', '--safe-mode', '--no-session-persistence'],
    ];
    // Otherwise "@/some/path" anywhere in the request puts that file into it, tools or not.
    const input = `${JSON.stringify({ type: 'user', message, client_composed: true })}\n`;
    return { args: args.flat(), input, env: login() };
  },
  read(stdout) {
    const last = linesLike(ClaudeResult, stdout).at(-1);
    if (!last) return { text: undefined };
    const { cache_read_input_tokens: cachedTokens, cache_creation_input_tokens: cacheWriteTokens } = last.usage;
    // Anthropic counts cached tokens apart from the input.
    const inputTokens = last.usage.input_tokens + cachedTokens + cacheWriteTokens;
    const isOverBudget = last.subtype.includes('budget');
    return {
      text: last.structured_output == null ? last.result : JSON.stringify(last.structured_output),
      error:
        last.is_error || isOverBudget
          ? last.errors.join(' ') || last.result || last.subtype || 'no reason given'
          : undefined,
      isOverBudget,
      usd: last.total_cost_usd,
      usage: { ...NO_USAGE, inputTokens, cachedTokens, cacheWriteTokens, outputTokens: last.usage.output_tokens },
    };
  },
};
