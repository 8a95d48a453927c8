import type { ReactNode } from 'react';

const LOOKS = { ins: 'bg-good-soft text-good underline-offset-3', del: 'mr-1 bg-bad-soft text-bad', span: '' };

/** A text with the words that were added or removed marked. */
export const Changes = ({
  parts,
}: {
  parts: readonly { value: string; added: boolean; removed: boolean }[];
}): ReactNode =>
  [...parts.entries()].map(([place, { value, added, removed }]) => {
    const Tag = added ? 'ins' : removed ? 'del' : 'span';
    return (
      <Tag key={place} className={`decoration-1 ${LOOKS[Tag]}`}>
        {value}
      </Tag>
    );
  });
