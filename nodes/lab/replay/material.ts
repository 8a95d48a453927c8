// Turns the requests that a role got in stored runs into the tests of a suite.
import { basename, join, resolve } from 'node:path';
import fs from 'fs-extra';
import type { Config } from '../../../runtime/config.ts';
import { DamageError, InputError, messageOf } from '../../../runtime/errors.ts';
import { sha256 } from '../../../runtime/hash.ts';
import { type JournalEvent, ofType, stepKey } from '../../../runtime/journal/events.ts';
import type { RunOptions } from '../../../runtime/journal/run.ts';
import { DEFAULT_OUT, locateRun } from '../../../runtime/journal/store.ts';
import { imagesIn } from '../../../runtime/models/port.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import { ModelReply, ModelRequest } from '../../../runtime/models/types.ts';
import { plural, some } from '../../../runtime/text.ts';
import { openRecord, type RunRecord } from '../../../runtime/workflow/record.ts';
import { replay } from '../../../runtime/workflow/replay.ts';
import { tagAround, textOfPart } from '../../../runtime/workflow/requests.ts';
import type { Workflow } from '../../../runtime/workflow/types.ts';
import { suggestion } from '../../../runtime/yaml.ts';
import { threadsIn } from '../children.ts';
import type { Fixture } from '../fixtures/schema.ts';
import { loadPrompts, WAVES } from '../live/waves.ts';
import { isBatch, type LabOptions } from '../options.ts';
import { type Material, modelOf } from '../prepare.ts';
import { loadAssertions } from '../suite/load.ts';
import { suiteMaterial } from '../suite/material.ts';
import { modelSettings } from '../suite/providers.ts';
import { type Test, type Vars, withDefaults } from '../suite/schema.ts';
import { forkChildren } from './forks.ts';
import { type Replay, STORED } from './schema.ts';

/** The workflow that a stored run followed, with its code, if it followed one. */
export type WorkflowOf = (record: RunRecord) => Promise<Workflow<object> | undefined>;

/** Undefined when none of the run's prompts is in the stored one, so that we cannot tell what has become of it. */
type Today = (request: ModelRequest) => string | undefined;

function promptsToday(record: RunRecord, workflow: Workflow<object> | undefined, folder: string | undefined): Today {
  const now = workflow?.prompts?.(workflow.settings?.(record), [folder ?? []].flat());
  // The Brain's prompts are named after its tasks.
  if (!now) return ({ role, task }) => (WAVES[task]?.role().name === role ? loadPrompts(folder)[task] : undefined);
  const copies = [...record.hashes.keys()].flatMap((path) => {
    const text = now[path.replace(/^(inputs|adopted\/\d+)\//, '')];
    return text === undefined ? [] : [{ was: String(record.bytes(path) ?? '').trim(), text: text.trim() }];
  });
  copies.sort((a, b) => b.was.length - a.was.length);
  return ({ system }) => {
    const copy = copies.find(({ was }) => was && system.includes(was));
    return copy && system.replace(copy.was, () => copy.text);
  };
}

/** What stands in a tag is a variable of that name, for the report and for assertions. */
function varsOf({ messages }: ModelRequest): Vars {
  const parts = messages.flatMap((message) => (message.role === 'user' ? message.parts : []));
  const entries = parts.map((part, index) => {
    if (part.type === 'image') return [`${part.label} (${index + 1})`, `picture:${basename(part.path, '.png')}`];
    const tag = tagAround(part);
    return tag ? [tag, part.text.slice(tag.length + 3, -tag.length - 4)] : [`part${index + 1}`, textOfPart(part)];
  });
  return Object.fromEntries(entries);
}

/** The last attempt at a task: what it was first sent, and the reply that ended it. */
function lastAttempt(record: RunRecord, thread: readonly JournalEvent[]) {
  const answer = ofType(thread, 'call-answered').at(-1);
  const intents = ofType(thread, 'call-intent').filter(({ attempt }) => attempt === answer?.attempt);
  const [intent, last] = [intents[0], intents.findLast(({ call }) => call === answer?.call)];
  if (!intent || !last) return undefined;
  try {
    const { text, toolCalls } = record.json(`${last.folder}/reply.json`, ModelReply);
    return toolCalls.length > 0
      ? undefined
      : { intent, text, request: record.json(`${intent.folder}/request.json`, ModelRequest) };
  } catch (error) {
    throw new DamageError(`A call of run ${record.id} is damaged: ${messageOf(error)}.`);
  }
}

function replaysIn(
  record: RunRecord,
  workflow: Workflow<object> | undefined,
  options: LabOptions,
  note: (message: string) => void,
): Replay[] {
  const { role = '', prompts } = options;
  const threads = threadsIn(record.events).filter(([first]) => first && 'role' in first && first.role === role);
  if (threads.length === 0) return [];
  const today = promptsToday(record, workflow, prompts);
  const visits = workflow ? replay(workflow, record).visits : [];
  const { tools = [], ...defined } = workflow?.roles[role] ?? {};
  const {
    tier = 'standard',
    model,
    backend = 'openai',
  } = {
    ...Object.values(WAVES)
      .map((wave) => wave.role())
      .find(({ name }) => name === role),
    ...defined,
  };
  return threads.flatMap((thread): Replay[] => {
    const { intent, request, text = '' } = lastAttempt(record, thread) ?? {};
    if (!intent || !request) return [];
    // An outside agent is handed folders in place of some tools.
    const hasTools = request.tools.length > 0 || !!intent.workspace || (tools.length > 0 && !intent.endpoint);
    const visit = visits.find(({ receipt, items }) =>
      [receipt, ...items].some((own) => stepKey(own) === stepKey(intent)),
    );
    if (hasTools && (!visit || intent.askedBy)) {
      note(`${intent.thread} of run ${record.id} is left out: it used tools, in no finished step of its own.`);
      return [];
    }
    const system = today(request);
    if (system === undefined)
      note(`${intent.thread} of run ${record.id} keeps its stored prompt, which is none of today's files.`);
    const { calls, inputTokens, outputTokens, usd } = spendOf(thread);
    return [
      {
        caller: { name: role, tier, model, backend },
        thread: intent.thread,
        request: { ...request, system: system ?? request.system },
        was: {
          system: request.system,
          text,
          model: intent.model ?? intent.backend,
          calls,
          tokens: inputTokens + outputTokens,
          usd,
        },
        fork:
          hasTools && visit
            ? {
                dir: resolve(record.dir),
                step: visit.receipt.step,
                visit: visit.number,
                prompts: prompts && resolve(prompts),
              }
            : undefined,
      },
    ];
  });
}

export async function roleMaterial(
  options: LabOptions & RunOptions,
  config: Config,
  workflowOf: WorkflowOf,
): Promise<Material> {
  const { role = '', from = [], out = DEFAULT_OUT, prompts, model } = options;
  if (prompts && !fs.existsSync(prompts)) throw new InputError(`There is no prompt folder ${prompts}.`);
  const loaded = await loadAssertions(options.suite);
  const { source, suite } = loaded;
  const records = [...new Set(from.map((run) => resolve(locateRun(out, run))))].map(openRecord);
  const replays: Record<string, Replay> = {};
  const fixtures: Fixture[] = [];
  for (const record of records) {
    for (const own of replaysIn(record, await workflowOf(record), options, source.note)) {
      const { replySchema, messages } = own.request;
      const id = `${record.id}/${own.thread}`;
      const expect: Test = {
        assert: replySchema ? [{ type: 'is-json', not: false, value: replySchema }] : [],
        options: {},
      };
      replays[id] = own;
      fixtures.push({ id, group: record.id, input: { ...loaded.vars, ...varsOf(own.request) }, expect });
      for (const { path, sha256: hash } of messages.flatMap((message) =>
        message.role === 'user' ? imagesIn(message.parts) : [],
      ))
        source.pictures[hash] = join(record.dir, path);
    }
  }

  const all = Object.values(replays);
  const [first] = all;
  if (!first) {
    const roles = [
      ...new Set(records.flatMap(({ events }) => ofType(events, 'call-answered').map((event) => event.role))),
    ];
    const hint = source.notes[0]
      ? ` ${source.notes[0]}`
      : suggestion(role, roles) || ` The roles that were: ${roles.join(', ') || 'none'}.`;
    throw new InputError(`No "${role}" was asked in ${some(from)}.${hint}`);
  }
  const isEdited = all.some(({ request, was }) => request.system !== was.system);
  if (prompts && !isEdited) throw new InputError(`${prompts} does not change the prompt of the ${role}.`);
  const forks = all.filter(({ fork }) => fork).length;
  if (forks > 0 && isBatch(options)) throw new InputError(`The ${role} uses tools, so it cannot wait for a batch.`);
  if (forks > 0) source.note(`${plural(forks, 'task')} used tools, so a fork of the stored run does that step again.`);

  const named = [...loaded.providers, ...(model ? [{ name: model, settings: modelSettings(model) }] : [])];
  const usual = { name: modelOf({ config, overrides: options }, first.caller), settings: undefined };
  const providers = named.length > 0 ? named : [usual];
  const prompt = isEdited ? 'edited' : 'unchanged';
  const variants = [
    { name: STORED, prompt: STORED, provider: some([...new Set(all.map(({ was }) => was.model))]) },
    ...providers.map(({ name }) => ({ name: `${prompt} on ${name}`, prompt, provider: name })),
  ];
  const candidates = [null, ...providers.map(({ settings }) => settings ?? {})].map((settings) => ({
    prompt: '',
    settings,
  }));
  const tests = fixtures.map(({ expect }) => withDefaults(suite.defaults, expect as Test));
  const material = suiteMaterial(
    { ...loaded, fixtures, tests, variants, suite: { ...suite, candidates } },
    options,
    config,
  );
  const hashes = [...new Set(all.map(({ request }) => sha256(request.system).slice(0, 12)))];
  const { [STORED]: _, [prompt]: __, ...graders } = material.setup.prompts ?? {};
  return {
    ...material,
    sources: [],
    callers: [
      ...providers.map(({ name, settings }) => [name, { ...first.caller, settings }] as const),
      ...material.callers.filter(([, { name }]) => name === 'grader'),
    ],
    setup: {
      ...material.setup,
      mode: 'role',
      fixtures: records.map(({ id }) => `${role} in ${id}`),
      prompts: { [role]: some(hashes), ...graders },
    },
    plan: { ...material.plan, replays },
    childrenOf: forkChildren,
  };
}
