import type { ProjectFiles } from '../project-files';
import { shellWord } from '../quote';
import { composeToolchains } from './compose';
import { CMAKE, dartCommands, DOTNET, ELIXIR, GO, LARAVEL, PHP, RUST, SWIFT } from './fixed-commands';
import { jvmToolchains } from './jvm';
import { nodeToolchain } from './node';
import { pythonToolchain, usesPython } from './python';
import { rubyToolchain } from './ruby';
import type { ChoreCommands, Language, Toolchain } from './toolchain';

/** One toolchain for each language or tool whose file lies in the folder. Node, often a front end's only, comes last. */
export async function toolchainsOf(project: ProjectFiles): Promise<Toolchain[]> {
  const isRustProgram = project.has('Cargo.toml') && (await project.text('src/main.rs')) !== undefined;
  const goPrograms = project.has('go.mod') ? (await project.foldersBelow('cmd', 1)).slice(1) : [];
  const goMain = project.has('main.go') ? '.' : goPrograms.length === 1 && `./${goPrograms.join()}`;
  const dart = /\bsdk: flutter/.test((await project.text('pubspec.yaml')) ?? '') ? 'flutter' : 'dart';
  const byFile: [file: string | RegExp, Language | undefined, ChoreCommands][] = [
    ['Cargo.toml', 'rust', { ...RUST, ...(isRustProgram && { start: 'cargo run' }) }],
    ['go.mod', 'go', { ...GO, ...(goMain && { start: `go run ${shellWord(goMain, project.reading)}` }) }],
    [/\.(slnx?|[cf]sproj)$/, 'dotnet', DOTNET],
    ['composer.json', 'php', PHP],
    ['artisan', 'php', LARAVEL],
    ['mix.exs', 'elixir', ELIXIR],
    ['pubspec.yaml', 'dart', dartCommands(dart)],
    ['Package.swift', 'swift', SWIFT],
    ['CMakeLists.txt', 'c', CMAKE],
    ['.pre-commit-config.yaml', undefined, { hooks: 'pre-commit run --all-files' }],
  ];
  return [
    ...(usesPython(project) ? [await pythonToolchain(project)] : []),
    ...(project.has('Gemfile') ? [await rubyToolchain(project)] : []),
    ...(await jvmToolchains(project)),
    ...(await composeToolchains(project)),
    ...byFile.filter(([file]) => project.has(file)).map(([, language, commands]) => ({ language, commands })),
    ...(project.has('package.json') ? [await nodeToolchain(project)] : []),
  ];
}
