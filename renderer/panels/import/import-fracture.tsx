import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphModelFields, type Changes, type FractureProposal } from '../../../core/authoring.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { FieldRow } from '../../ui/field-row.tsx';
import { counted } from '../../ui/number-text.ts';
import { Select } from '../../ui/select.tsx';
import { asFields, asList, bindEntry, bindMember, type Binding } from '../fields/binding.ts';
import { Control, Field } from '../fields/field.tsx';
import { shapesOf, type ShapeOf } from '../fields/shape.ts';

const SHAPES = shapesOf(graphModelFields);
const RULE = (SHAPES.get('nodes') as ShapeOf<'list'>).entry as ShapeOf<'group'>;

const WAYS = [
  { value: 'static', title: 'Not yet' },
  { value: 'shards', title: 'Into new shards' },
  { value: 'meshes', title: 'Into its own meshes' },
];

/** How the model is to break. The graph technique's fields are kept while it is static, so that switching back loses nothing. */
export interface Fracture extends Changes {
  readonly way: string;
}

/** A model stays static unless it is in pieces already, or has glass among its other nodes. */
export function proposedFracture(proposal: FractureProposal | undefined): Fracture {
  const nodes = proposal?.nodes ?? [];
  const isGlazed = !!proposal && proposal.meshes > 1 && nodes.some(({ material }) => material === 'glass');
  return { way: proposal?.isFractured ? 'meshes' : isGlazed ? 'shards' : 'static', nodes };
}

export function fieldsOfFracture({ way, material, wall, nodes }: Fracture): Changes {
  if (way === 'static') return {};
  const pattern = way === 'meshes' ? way : undefined;
  return { technique: 'graph', material, pattern, wall, nodes: asList(nodes).length > 0 ? nodes : undefined };
}

function RuleTable({ rules }: { rules: Binding }): ReactNode {
  const rows = asList(rules.values[0]);
  return (
    <div className="import-rules" role="group" aria-label="Rules for nodes">
      {rows.length > 0 && (
        <div className="import-rule muted">
          {[...RULE.fields].map(([name, { meta }]) => (
            <span key={name} title={meta.description}>
              {name === 'match' ? 'Nodes named' : meta.title}
            </span>
          ))}
        </div>
      )}
      {rows.map((_, row) => (
        <div key={row} className="import-rule">
          {[...RULE.fields].map(([name, shape]) => (
            <Control
              key={name}
              label={`Rule ${row + 1} ${shape.meta.title}`}
              shape={shape}
              binding={bindMember(bindEntry(rules, row), name, shape.fallback)}
            />
          ))}
          <IconButton
            icon={X}
            label={`Remove rule ${row + 1}`}
            onClick={() => rules.change((list) => asList(list).toSpliced(row, 1))}
          />
        </div>
      ))}
      <div className="row">
        <Button icon={Plus} onClick={() => rules.change((list) => [...asList(list), { match: '*' }])}>
          Add a rule for nodes
        </Button>
      </div>
    </div>
  );
}

interface ImportFractureProps {
  readonly proposal: FractureProposal;
  readonly value: Fracture;
  onChange(value: Fracture): void;
}

export function ImportFracture({ proposal, value, onChange }: ImportFractureProps): ReactNode {
  const whole: Binding = {
    values: [value],
    resettable: false,
    change: (update) => onChange({ ...asFields(update(value)), way: value.way }),
  };
  const bind = (name: string): Binding => bindMember(whole, name, SHAPES.get(name)!.fallback);
  const hint = proposal.isFractured
    ? `It seems to be fractured already, into ${counted(proposal.meshes, 'piece')}.`
    : proposal.nodes.length > 0
      ? 'Its names and materials suggest what it is made of.'
      : 'Choose a way to set its material, or to make it hollow.';
  return (
    <div className="import-fracture stack">
      <div className="import-pair">
        <FieldRow label="Breaks" description="You can change this later, in the inspector.">
          <Select label="Breaks" options={WAYS} value={value.way} onChange={(way) => onChange({ ...value, way })} />
        </FieldRow>
        <span className="muted">{hint}</span>
        {value.way !== 'static' &&
          ['material', 'wall'].map((name) => (
            <Field key={name} name={name} shape={SHAPES.get(name)!} binding={bind(name)} />
          ))}
      </div>
      {value.way !== 'static' && <RuleTable rules={bind('nodes')} />}
    </div>
  );
}
