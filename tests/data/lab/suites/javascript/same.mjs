export default async (output, { vars }) => output === vars.text;
