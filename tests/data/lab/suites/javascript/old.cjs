module.exports = (output) => output.includes('two');
