// Loaded with --require: reports the process's peak memory in kilobytes as it ends.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
