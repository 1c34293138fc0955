// What a skill or prompt is called after `/` in a Local chat.

export function slashName(name: string): string {
  return name.replace(/[^\p{L}\d_.:-]+/gu, '-');
}

/** A plugin's commands carry the plugin's name. */
export function slashNameInPlugin(plugin: string, name: string): string {
  const [prefix, own] = [slug(plugin), slug(name)];
  return own === prefix || own.startsWith(`${prefix}:`) ? own : `${prefix}:${own}`;
}

function slug(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9_.:]+/g, '-')
    .replace(/^[-:.]+|[-:.]+$/g, '');
}
