// Wordings for the positioning: for whom, what it is, and against what.
import { actorKind } from '../language/actors.ts';
import type { Parts } from './parts.ts';
import { headOf, isKind, thatDoes, withPronoun } from './sentences.ts';

/** The users, narrowed by their problem if it is something that they do or face. */
function audience({
  users,
  qualifier,
  alternative,
  complaint: { shape, text, who = users + qualifier },
}: Parts): string | undefined {
  const pronoun = actorKind(headOf(users)) === 'organisation' ? 'that' : 'who';
  if (shape === 'theirs') return `${who} ${pronoun} ${text}`;
  if (shape !== 'thing') return undefined;
  if (text === alternative && !/^\w+ing /.test(text)) return `${who} ${pronoun} still rely on ${text}`;
  return `${who} ${pronoun} ${/^\w+ing |^the (?:time|effort|manual work) /.test(text) ? 'are tired of' : 'face'} ${text}`;
}

/** What the product is and does, as a clause. */
function claim({ strategy: { productName, productCategory }, kind, does, edge, alternative, complaint }: Parts) {
  // The sentence opens with "For" them.
  const value = (edge ?? does)?.replace(/ for them$/, '');
  if (!value) return undefined;
  const isSaid = `${value} ${complaint.text}`.includes(alternative?.replace(/ (?:records|work)$/, '') ?? '');
  const unlike = isSaid || alternative === 'manual work' ? '' : `, unlike ${alternative},`;
  if (!productCategory) return `${productName ?? 'the product'}${unlike} ${value}`;
  return isKind(productName ?? 'this', thatDoes(kind, value, unlike), kind);
}

export function positioning(parts: Parts): string[] {
  const { strategy, kind, does, edge, alternative, users, qualifier, complaint } = parts;
  const { productName, productCategory } = strategy;
  const designed = (purpose: string) =>
    productCategory
      ? isKind(productName ?? 'this', `${kind} designed ${purpose}`, kind)
      : `${productName ?? 'the product'} is designed ${purpose}`;
  const [narrowed, acts, all] = [audience(parts), claim(parts), users + qualifier];
  const plainest = `For ${users}, ${designed('around their problem')}`;
  if (narrowed) {
    const gist = complaint.text.replace(
      /^(?:having to|the (?:time|effort) it takes to|the (?:manual work|cost) of) /,
      '',
    );
    const isEchoed = (edge ?? does)?.includes(
      gist
        .split(' ')
        .slice(gist === complaint.text ? 0 : 1)
        .join(' '),
    );
    const focused = designed(
      `around that one problem${alternative && !complaint.text.includes(alternative) ? `, to take the place of ${alternative}` : ''}`,
    );
    return [acts ? `For ${isEchoed ? all : narrowed}, ${acts}` : '', `For ${narrowed}, ${focused}`, plainest];
  }
  // After a colon the problem needs no grammatical tie to the users, whoever its subject is.
  const problem = complaint.shape === 'quote' ? `“${complaint.text}”` : withPronoun(complaint.text, users);
  return [
    acts ? `For ${all}, ${acts}. It answers one problem: ${problem}` : '',
    `For ${all}, ${designed(`around one problem: ${problem}`)}`,
    plainest,
  ];
}
