import type { ReactNode } from 'react';
import { useEditorValue } from '../../state/store.ts';
import { setTool, useTool } from '../../state/tool.ts';
import { ActionButton, Button } from '../../ui/button.tsx';
import { BLOB_ACTIONS } from './blob-actions.ts';
import { blobTool } from './blob-tool.tsx';
import './blobs.css';
import { selectedBuilding } from './buildings.ts';

/** In the inspector of an alpha-clip model, and of its blobs. */
export function BlobSection(): ReactNode {
  const building = useEditorValue(selectedBuilding);
  const painting = useTool(({ tool }) => tool === blobTool.id);
  if (!building) return null;
  const [editable, ...others] = BLOB_ACTIONS;
  return (
    <div className="blob-section" role="group" aria-label="Blobs">
      <span className="muted grow">
        {building.automaticCount} automatic, {building.blobs.length - building.automaticCount} placed
      </span>
      {others.map((action) => (
        <ActionButton key={action.id} action={action} />
      ))}
      <div className="blob-buttons">
        <Button icon={blobTool.icon} aria-pressed={painting} onClick={() => setTool(blobTool.id)}>
          Paint
        </Button>
        <ActionButton action={editable} labelled />
      </div>
    </div>
  );
}
