// One question of the five, from the first answer to the one that its writer settles on.
import colors from 'picocolors';
import { assess } from '../../nodes/brain/coach/coach.ts';
import { QUESTIONS, QuestionId } from '../../nodes/brain/coach/questions.ts';
import { rephrase, weave } from '../../nodes/brain/coach/rewrites.ts';
import { block, paragraph } from '../../nodes/brain/display.ts';
import { builderOf, type VisionSession, withAnswer } from '../../nodes/brain/session/session.ts';
import { ConflictError } from '../../nodes/brain/session/store.ts';
import { redactedKinds } from '../../nodes/brain/triage/redaction.ts';
import { InputError } from '../../runtime/errors.ts';
import type { Dialogue } from './dialogue.ts';

export type Editor = Dialogue & {
  session(): VisionSession;
  reload(): void;
  save(change: (session: VisionSession) => VisionSession): Promise<void>;
};

export const hint = (text: string): string => colors.dim(paragraph(text, ''));

export const agrees = async (editor: Dialogue, question: string): Promise<boolean> =>
  /^y(?:es)?$/i.test(await editor.ask(`${question} (y/N) `));

/** Text that cannot be taken is a reason to ask again, not to end the conversation. */
export async function forgiving(editor: Dialogue, work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof ConflictError) throw error;
    editor.say(paragraph(error.message, ''));
    return false;
  }
}

async function takeAnswer(editor: Editor, id: QuestionId): Promise<void> {
  const earlier = builderOf(editor.session()).answers[id];
  editor.say(
    `${colors.bold(`${QuestionId.options.indexOf(id) + 1}/5 ${QUESTIONS[id].title}`)}  ${QUESTIONS[id].prompt}`,
    ...block('Now (Enter keeps it)', earlier ?? null),
  );
  for (let saved = false; !saved; ) {
    const text = await editor.ask();
    if (!text && earlier) return;
    saved = !!text && (await forgiving(editor, () => editor.save((session) => withAnswer(session, id, text))));
  }
  const removed = redactedKinds(builderOf(editor.session()).answers[id] ?? '');
  if (removed.length > 0) editor.say(hint(`Removed before saving: ${removed.join(', ')}.`));
}

async function offer(editor: Editor, id: QuestionId, preview: string | null, otherwise: string): Promise<void> {
  if (!preview) return editor.say(otherwise);
  editor.say(...block('Preview', preview));
  if (await agrees(editor, 'Replace your answer with this?'))
    await editor.save((session) => withAnswer(session, id, preview));
}

export async function coach(editor: Editor, id: QuestionId): Promise<void> {
  await takeAnswer(editor, id);
  for (;;) {
    const { answers } = builderOf(editor.session());
    const { byQuestion, points: total } = assess(answers);
    const { quality, points, usable, feedback, followUp } = byQuestion[id];
    const score = `Quality ${quality}/10, worth ${points} of ${QUESTIONS[id].points} points (${total}/100 so far).`;
    editor.say(paragraph(`${score} ${feedback}${followUp ? ` ${followUp}` : ''}`));
    if (!usable) {
      await takeAnswer(editor, id);
      continue;
    }
    if (!followUp) return;
    editor.say(hint('Reply to weave it in, or: Enter to go on, r to rephrase, e to write it again.'));
    const reply = await editor.ask();
    if (!reply) return;
    if (reply.toLowerCase() === 'e') await takeAnswer(editor, id);
    else
      await forgiving(editor, () =>
        reply.toLowerCase() === 'r'
          ? offer(editor, id, rephrase(answers, id), 'I have no plainer way to say it.')
          : offer(editor, id, weave(answers, id, reply), 'That stays open, then, and your answer is as it was.'),
      );
  }
}
