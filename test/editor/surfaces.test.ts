import { useEditor } from '../support/editor';
import { apiSuite } from './surfaces/api';
import { commandsSuite } from './surfaces/commands';
import { migrationSuite } from './surfaces/migration';
import { participantSuite } from './surfaces/participant';
import { pickersSuite } from './surfaces/pickers';
import { problemsSuite } from './surfaces/problems';
import { project } from './surfaces/project';
import { sideBySideSuite } from './surfaces/side-by-side';
import { sidebarSuite } from './surfaces/sidebar';
import { toolsSuite } from './surfaces/tools';

// An editor takes 20 seconds to start, so these suites share one.
describe('the editor’s surfaces', () => {
  const editor = useEditor({ ...project, copilot: true });
  afterEach(() => editor.command('workbench.action.closeAllEditors'));

  for (const suite of [
    toolsSuite,
    participantSuite,
    pickersSuite,
    sidebarSuite,
    commandsSuite,
    problemsSuite,
    migrationSuite,
    sideBySideSuite,
    apiSuite,
  ])
    suite(editor);
});
