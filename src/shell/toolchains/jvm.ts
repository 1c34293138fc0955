import type { ProjectFiles } from '../project-files';
import { commandsOfUsed, type ChoreCommands, type Toolchain } from './toolchain';

/** Goals and tasks, by a text in the build file that shows their plugin. The empty text is in every file. */
const MAVEN: Readonly<Record<string, ChoreCommands>> = {
  '': { test: 'test', build: 'package', clean: 'clean', dependencyTree: 'dependency:tree' },
  'spring-boot-maven-plugin': { start: 'spring-boot:run', image: 'spring-boot:build-image' },
  'quarkus-maven-plugin': { start: 'quarkus:dev' },
  'maven-checkstyle-plugin': { lint: 'checkstyle:check' },
  'spring-javaformat-maven-plugin': { format: 'spring-javaformat:apply', formatCheck: 'spring-javaformat:validate' },
  'spotless-maven-plugin': { format: 'spotless:apply', formatCheck: 'spotless:check' },
  'jacoco-maven-plugin': { coverage: 'test jacoco:report' },
  'flyway-maven-plugin': { migrate: 'flyway:migrate', migrationStatus: 'flyway:info' },
  'liquibase-maven-plugin': { migrate: 'liquibase:update', migrationStatus: 'liquibase:status' },
};

const GRADLE: Readonly<Record<string, ChoreCommands>> = {
  '': { test: 'test', build: 'build', clean: 'clean', checkAll: 'check', dependencyTree: 'dependencies' },
  mainClass: { start: 'run' },
  'org.springframework.boot': { start: 'bootRun', image: 'bootBuildImage' },
  'io.quarkus': { start: 'quarkusDev' },
  checkstyle: { lint: 'checkstyleMain' },
  detekt: { lint: 'detekt' },
  'org.jlleitschuh.gradle.ktlint': { lint: 'ktlintCheck', format: 'ktlintFormat' },
  'io.spring.javaformat': { format: 'format', formatCheck: 'checkFormat' },
  spotless: { format: 'spotlessApply', formatCheck: 'spotlessCheck' },
  jacoco: { coverage: 'test jacocoTestReport' },
  'org.flywaydb.flyway': { migrate: 'flywayMigrate', migrationStatus: 'flywayInfo' },
};

const BUILD_TOOLS = [
  { program: 'mvn', files: ['pom.xml'], commands: MAVEN },
  {
    program: 'gradle',
    files: ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'],
    commands: GRADLE,
  },
];

/** Maven and Gradle, through the project's wrapper if it has one. */
export function jvmToolchains(project: ProjectFiles): Promise<Toolchain[]> {
  const used = BUILD_TOOLS.filter(({ files }) => files.some((file) => project.has(file)));
  return Promise.all(
    used.map(async ({ program, files, commands }) => {
      const text = (await Promise.all(files.map((file) => project.text(file)))).join('\n');
      const prefix = project.has(`${program}w`) ? `./${program}w ` : `${program} `;
      return { language: 'jvm', commands: commandsOfUsed(commands, (plugin) => text.includes(plugin), prefix) };
    }),
  );
}
