/**
 * A model whose replies follow from its request. It repeats what comes after SAY. As a grader it passes an output that
 * has the word after NEEDS, and gives the CATEGORY or the choice that it is told to.
 */
export function parrot({ body, model }) {
  const { content } = body.messages.at(-1);
  const text = typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n');
  const all = JSON.stringify(body.messages);
  const [, order, word] = /(NEEDS|CATEGORY|CHOOSE) (\w+)/.exec(all) ?? [];
  const pass = text.split(word).length > 2;
  const json = {
    NEEDS: { reason: `It ${pass ? 'has' : 'lacks'} the word.`, pass, score: pass ? 0.8 : 0.1 },
    CATEGORY: { reason: 'So I was told.', category: word },
    CHOOSE: { reason: 'So I was told.', best: Number(word) },
  }[order];
  return { text: json ? JSON.stringify(json) : text.replace(/^.*?SAY /s, '').replace('MODEL', model) };
}

/** What was sent to the models under test, in an order that does not depend on timing. */
export const sentBy = (requests) =>
  requests
    .filter(({ rawBody }) => !/NEEDS|CATEGORY|CHOOSE/.test(rawBody))
    .map(({ body: { model, messages, temperature, max_tokens, top_p, seed, stop } }) =>
      JSON.stringify({
        model,
        temperature,
        max_tokens,
        top_p,
        seed,
        stop,
        messages: messages.map((m) => [m.role, m.content]),
      }),
    )
    .filter((request, index, all) => all.indexOf(request) === index)
    .sort();
