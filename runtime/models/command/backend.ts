// The hand-off folder, answered by an agent CLI that is started in it.
import { join } from 'node:path';
import { type Config, settingsFor } from '../../config.ts';
import { InputError } from '../../errors.ts';
import type { Run } from '../../journal/run.ts';
import { parseJson } from '../../json.ts';
import { unwrapJson } from '../api/schema.ts';
import type { Answer, Backend, Caller, Delivery } from '../backend.ts';
import { usdLeft } from '../cap.ts';
import { replyFrom, writeFolder } from '../handoff-folder.ts';
import { OWN_AGENT } from './agents.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { envelopeNote, envelopeSchema, openEnvelope } from './envelope.ts';
import { failed, findProgram, lastWords, programName, runProgram, scratchFor, withoutSecrets } from './program.ts';

const PRESETS = { 'claude-code': claudeCode, codex };

/** An agent does a whole build in one call. */
const TIMEOUT_SECONDS = 1800;

/** Throws when no agent is set, or its program is not there. */
export function agentOf(config: Config, caller: Caller) {
  const { command, timeoutSeconds: seconds = TIMEOUT_SECONDS } = settingsFor(config, caller);
  if (!command) {
    throw new InputError(
      `The command back end needs an agent for the ${caller.name} role. In stagecraft.yaml, set "command: { preset: claude-code }", "command: { preset: codex }" or "command: { run: [PROGRAM, ARGUMENT] }".`,
    );
  }
  const agent = command.preset ? PRESETS[command.preset] : OWN_AGENT;
  const [program = '', ...args] = command.run ?? [agent.program ?? ''];
  return { agent, argv: [findProgram(program, 'command'), ...args], seconds, passed: command.env ?? [] };
}

async function answerIn(folder: string, run: Run, caller: Caller, delivery: Delivery): Promise<Answer> {
  const { agent, argv, seconds, passed } = agentOf(run.config, caller);
  const { request, folders } = delivery;
  const { prompt, images } = writeFolder(run, folder, delivery);
  const {
    args,
    input,
    env: own,
  } = agent.start({
    argv,
    folder,
    prompt: `${prompt}\n${envelopeNote(request, folders)}\n`,
    images,
    schema: envelopeSchema(request),
    folders,
    usdLeft: usdLeft(run),
  });
  const env = { ...Object.fromEntries(passed.map((name) => [name, process.env[name]])), ...own };
  const { stdout, failure } = await runProgram(run, [...argv, ...args], { cwd: folder, input, seconds, env });
  const report = agent.read(stdout, folder);
  const who = `The ${request.role} role's agent, ${programName(argv)},`;
  if (report.error) throw failed(`${who} reported an error${lastWords(report.error)}`, report);
  if (failure) throw failed(`${who} ${failure}`, report);
  if (report.text === undefined) throw failed(`${who} ended without an answer${lastWords(stdout)}`, report);

  // Text that is not JSON is the role's mistake, and goes back to it like any model's.
  const said = withoutSecrets(report.text, env);
  const text = request.replySchema ? unwrapJson(said) : said.trim();
  const parsed = parseJson(text);
  const raw = request.tools.length > 0 ? openEnvelope(parsed) : parsed;
  const opened = !request.replySchema && typeof raw === 'string' ? raw : JSON.stringify(raw ?? null);
  const reply = replyFrom(
    request.replySchema || request.tools.length > 0 ? raw : undefined,
    raw === parsed ? text : opened,
    delivery.name,
  );
  return {
    reply: { ...reply, usage: report.usage ?? null, usd: report.usd },
    tree: folders.workspace && join(folder, 'site'),
  };
}

export function commandBackend(run: Run, caller: Caller): Backend {
  const { isolation, needsTools } = agentOf(run.config, caller).agent;
  return {
    name: 'command',
    model: null,
    isolation,
    needsTools,
    paid: true,
    takesFolders: true,
    maxRetries: 1,
    async send(delivery) {
      const scratch = scratchFor(run, delivery.name);
      try {
        return await answerIn(scratch.make(), run, caller, delivery);
      } catch (error) {
        scratch.clear();
        throw error;
      }
    },
    settle: ({ name }) => scratchFor(run, name).clear(),
  };
}
