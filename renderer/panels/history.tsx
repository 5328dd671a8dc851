import { useEffect, useRef, type ReactNode } from 'react';
import { goToStep, useDocument } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { counted } from '../ui/number-text.ts';

export function History(): ReactNode {
  const steps = useDocument((state) => state.steps);
  const stepIndex = useDocument((state) => state.stepIndex);
  const savedLevel = useDocument((state) => state.path && state.savedLevel);
  const playing = useMode((state) => state.mode === 'play');
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => void list.current?.children[stepIndex]?.scrollIntoView({ block: 'nearest' }), [stepIndex]);
  return (
    <div ref={list} className="panel-body padded" role="group" aria-label="History">
      {steps.map(({ label, level, selectedAfter }, index) => (
        <button
          key={index}
          type="button"
          className={index > stepIndex ? 'list-row faint' : 'list-row'}
          aria-current={index === stepIndex}
          disabled={playing}
          onClick={() => goToStep(index)}
        >
          <span className="grow clipped">
            {label}{' '}
            <span className="faint">
              {selectedAfter.length > 1 ? counted(selectedAfter.length, 'object') : selectedAfter[0]}
            </span>
          </span>
          {level === savedLevel && <span className="badge">Saved</span>}
        </button>
      ))}
      {steps.length === 1 && <p className="empty-state">Each edit is listed here. Click one to go back to it.</p>}
    </div>
  );
}
