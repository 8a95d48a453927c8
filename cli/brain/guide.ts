// `stagecraft brain`: five questions, a summary to correct and confirm, then the outputs. Every step is saved.

import { join } from 'node:path';
import { assess } from '../../nodes/brain/coach/coach.ts';
import { QUESTIONS, QuestionId } from '../../nodes/brain/coach/questions.ts';
import { block, describeOutputs, describeSummary, paragraph } from '../../nodes/brain/display.ts';
import { type FieldView, fieldsOf } from '../../nodes/brain/fields.ts';
import { submitFeedback } from '../../nodes/brain/learning/candidates.ts';
import type { Feedback } from '../../nodes/brain/learning/feedback.ts';
import { readResult } from '../../nodes/brain/results.ts';
import { withOwnVision, withVerdict } from '../../nodes/brain/session/revisions.ts';
import {
  builderOf,
  currentPack,
  type Generation,
  interpret,
  type VisionSession,
  withClarification,
  withName,
  withSummary,
} from '../../nodes/brain/session/session.ts';
import {
  createSession,
  deleteSession,
  listSessions,
  readSession,
  spendOfSession,
  updateSession,
} from '../../nodes/brain/session/store.ts';
import { Interrupted } from '../../runtime/errors.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { describeSpend } from '../../runtime/models/spend.ts';
import { commandLine, plain, printJson, shortPath } from '../../runtime/terminal.ts';
import type { RunFlags } from '../options.ts';
import { supervise } from '../supervise.ts';
import { agrees, coach, type Editor, forgiving, hint } from './coaching.ts';
import { type Dialogue, Left, openDialogue } from './dialogue.ts';
import { describeSubmission } from './learning.ts';

type Flags = RunFlags & { id?: string; live?: boolean };

/** What each key of a menu does. */
type Choices = Record<string, { label: string; act(): Promise<unknown> }>;

const titleOf = ({ name }: VisionSession): string => plain(name ?? 'Untitled vision');

async function choose(dialogue: Dialogue, { out, id }: Flags): Promise<VisionSession> {
  if (id) return readSession(out, id);
  const { sessions, problems } = listSessions(out);
  if (problems.length > 0) dialogue.say(...block('Could not be read', problems));
  if (sessions.length === 0) return createSession(out);
  const state = (session: VisionSession) =>
    session.selectedFinalVision ? 'has a vision' : `${Object.keys(builderOf(session).answers).length} of 5 answered`;
  dialogue.say(
    sessions.map((session, index) => `  ${index + 1}  ${titleOf(session)} (${state(session)})`).join('\n'),
    hint('Type a number to carry on with that vision, or Enter to start a new one.'),
  );
  for (;;) {
    const reply = await dialogue.ask();
    const chosen = reply ? sessions[Number(reply) - 1] : createSession(out);
    if (chosen) return chosen;
  }
}

async function menu(editor: Editor, choices: Choices): Promise<void> {
  const keys = Object.entries(choices).map(([key, { label }]) => `  ${key}  ${label}`);
  editor.say([...keys, '  q  leave'].join('\n'));
  for (;;) {
    const key = (await editor.ask()).toLowerCase();
    if (key === 'q') throw new Left();
    const choice = Object.hasOwn(choices, key) ? choices[key] : undefined;
    if (choice) return void (await forgiving(editor, choice.act));
  }
}

function editing(editor: Editor, flags: Flags): Choices {
  async function changeAnswer() {
    const reply = await editor.ask(
      `Which? ${QuestionId.options.map((id, index) => `${index + 1} ${QUESTIONS[id].title}`).join(', ')}: `,
    );
    const id = QuestionId.options[Number(reply) - 1];
    if (id) await coach(editor, id);
  }
  async function rename() {
    const name = await editor.ask('Name: ');
    if (name) await editor.save((session) => withName(session, name));
  }
  async function remove() {
    if (!(await agrees(editor, `Delete "${titleOf(editor.session())}", with its runs, for good?`))) return;
    await deleteSession(flags.out, editor.session().id);
    throw new Left('Deleted.');
  }
  return {
    e: { label: 'change an answer', act: changeAnswer },
    n: { label: 'rename', act: rename },
    d: { label: 'delete this vision', act: remove },
  };
}

async function generate(editor: Editor, flags: Flags, regenerate = false): Promise<void> {
  const { confirmVision } = await import('../../graphs/brain-session.ts');
  try {
    await supervise(flags, (options) => confirmVision(editor.session(), { ...options, live: flags.live, regenerate }));
  } finally {
    editor.reload();
  }
}

/** A guess becomes the founder's own statement only when they say yes to it. */
async function clarify(editor: Editor, { id, state, value }: FieldView): Promise<void> {
  const reply = await editor.ask(state === 'proposed' ? 'y, n, or the right answer: ' : undefined);
  const verdict =
    state === 'proposed' ? { y: value, yes: value, n: 'none', no: 'none' }[reply.toLowerCase()] : undefined;
  const text = typeof verdict === 'string' ? verdict : reply;
  if (text) await editor.save((session) => withClarification(session, id, text));
}

async function reviewSummary(editor: Editor, flags: Flags): Promise<void> {
  if (!editor.session().strategySummary) await editor.save(withSummary);
  const summary = editor.session().strategySummary;
  if (!summary) {
    const { triage, nextQuestion } = interpret(editor.session()) ?? {};
    editor.say(paragraph(`I cannot summarise this yet. ${triage?.reason} ${nextQuestion}`, ''));
    return menu(editor, editing(editor, flags));
  }
  const { points, biggestGap } = assess(builderOf(editor.session()).answers);
  const gap = biggestGap ? ` The biggest gap is ${QUESTIONS[biggestGap].title}.` : '';
  editor.say(`${titleOf(editor.session())}: ${points}/100.${gap}`, ...describeSummary(summary));
  const fields = fieldsOf(summary.strategy, summary.proposals);
  const isOpen = ({ id, state }: FieldView) =>
    state === 'proposed' || summary.openQuestions.some(({ ingredient }) => ingredient === id);
  const clarifying = fields
    .filter(isOpen)
    .map((field, index) => [
      String(index + 1),
      { label: `answer: ${plain(field.question)}`, act: () => clarify(editor, field) },
    ]);
  async function correct() {
    const reply = await editor.ask(`Which? ${fields.map(({ title }, index) => `${index + 1} ${title}`).join(', ')}: `);
    const field = fields[Number(reply) - 1];
    if (!field) return;
    editor.say(
      paragraph(field.question, ''),
      ...block('Now ("none" takes it away)', field.state === 'stated' ? field.value : null),
    );
    await clarify(editor, field);
  }
  const label = `confirm the summary and write the outputs (${flags.live ? 'one model request' : 'free'})`;
  await menu(editor, {
    ...Object.fromEntries(clarifying),
    c: { label, act: () => generate(editor, flags) },
    f: { label: 'correct a field of the summary', act: correct },
    ...editing(editor, flags),
  });
}

async function reviewOutputs(editor: Editor, flags: Flags, pack: Generation): Promise<void> {
  const file = shortPath(join(runDir(flags.out, pack.runId), pack.file));
  const spend = spendOfSession(flags.out, editor.session());
  editor.say(
    ...describeOutputs({ ...pack.outputs, vision: editor.session().selectedFinalVision ?? pack.outputs.vision }),
    ...(pack.live ? [`Spent on this vision: ${describeSpend(spend)}.`] : []),
    `Saved in ${file}\nTo design a site from it: ${commandLine(['studio', 'run', '--vision', file], flags.out)}`,
  );
  const tell = async (feedback: Feedback) => {
    await editor.save((session) => withVerdict(session, feedback.verdict === 'reject' ? 'rejected' : 'accepted'));
    throw new Left(describeSubmission(submitFeedback(flags.out, readResult(file), feedback, pack.runId), flags.out));
  };
  async function reword() {
    const vision = await editor.ask('Vision: ');
    await editor.save((session) => withOwnVision(session, vision));
    await tell({ verdict: 'edit', edits: { vision }, note: null });
  }
  const paying = {
    g: { label: 'have a model write them again (one model request)', act: () => generate(editor, flags, true) },
  };
  await menu(editor, {
    a: { label: 'accept', act: async () => tell({ verdict: 'accept', edits: {}, note: null }) },
    v: { label: 'reword the vision', act: reword },
    r: {
      label: 'reject',
      act: async () => tell({ verdict: 'reject', edits: {}, note: await editor.ask('What is wrong? ') }),
    },
    ...(flags.live ? paying : {}),
    ...editing(editor, flags),
  });
}

function nextStep(editor: Editor, flags: Flags): Promise<void> {
  const { byQuestion } = assess(builderOf(editor.session()).answers);
  const open = QuestionId.options.find((id) => !byQuestion[id].usable);
  if (open) return coach(editor, open);
  const pack = currentPack(editor.session());
  return pack && (pack.live || !flags.live) ? reviewOutputs(editor, flags, pack) : reviewSummary(editor, flags);
}

export async function guide(flags: Flags): Promise<void> {
  const dialogue = openDialogue(flags.json ? process.stderr : process.stdout);
  let session: VisionSession | undefined;
  try {
    let current = await choose(dialogue, flags);
    session = current;
    dialogue.say(hint('Everything is saved as you go. Leave with Ctrl-C at any time.'));
    const editor: Editor = {
      ...dialogue,
      session: () => current,
      reload() {
        current = readSession(flags.out, current.id);
      },
      async save(change) {
        current = await updateSession(flags.out, current, change);
      },
    };
    for (;;) await nextStep(editor, flags);
  } catch (error) {
    if (!(error instanceof Left || error instanceof Interrupted)) throw error;
    if (error.message) dialogue.say(error.message);
    await farewell(dialogue, flags, session?.id);
  } finally {
    dialogue.close();
  }
}

async function farewell(dialogue: Dialogue, flags: Flags, id: string | undefined): Promise<void> {
  const session = listSessions(flags.out).sessions.find((saved) => saved.id === id);
  if (!session) return;
  if (Object.keys(builderOf(session).answers).length === 0) {
    dialogue.say('Nothing was answered, so nothing is saved. To read a pitch from a file, use "brain run FILE".');
    return deleteSession(flags.out, session.id);
  }
  dialogue.say(
    `Saved. To come back: ${commandLine(['brain', '--id', session.id, ...(flags.live ? ['--live'] : [])], flags.out)}`,
  );
  if (flags.json) printJson(session);
}
