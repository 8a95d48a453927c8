export const short = (output) => ({ pass: output.length < 5, score: 0.1, reason: 'It is long.' });
export const expected = (_output, { vars }) => vars.text;
