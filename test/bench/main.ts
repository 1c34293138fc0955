import { availableParallelism, cpus } from 'node:os';

const PARTS = ['docs', 'lookup', 'check', 'editor'];

async function main([sets, ...named]: string[]) {
  const unknown = named.find((part) => !PARTS.includes(part));
  if (unknown) throw new Error(`There is no benchmark named ${unknown}. There are: ${PARTS.join(', ')}.`);
  console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0].model}`);
  for (const part of named.length > 0 ? named : PARTS) {
    console.log(`\n${part}`);
    console.table(await require(`./${part}`).measure(sets));
  }
}

main(process.argv.slice(2)).then(
  () => process.exit(),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
