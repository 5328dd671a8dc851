import { Command } from 'cmdk';
import { ChevronDown, FolderOpen } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { BUILT_IN_MATERIALS, isJoint, ownerOf, ownMaterials } from '../../../core/authoring.ts';
import { currentLevel, useDocument } from '../../state/document.ts';
import { attempt } from '../../state/notices.ts';
import { objectName } from '../../state/object-name.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Select } from '../../ui/select.tsx';
import { KindIcon } from '../object-label.tsx';
import { matchesSearch } from '../search.ts';
import { chooseImageLike, chooseSourceLike } from '../relink.ts';
import { placeholderOf, type ControlProps } from './binding.ts';
import { sharedText, TextControl } from './plain-controls.tsx';
import { titleOf } from './shape.ts';

const MOST_MATCHES = 50;

export function MaterialControl({ label, shape, binding }: ControlProps): ReactNode {
  const materials = useDocument((state) => state.level.materials);
  const ids = new Set([...BUILT_IN_MATERIALS.keys(), ...ownMaterials({ spall: 1, objects: [], materials }).keys()]);
  return (
    <Select
      label={label}
      value={sharedText(binding) || undefined}
      placeholder={placeholderOf(binding, shape.meta.absent)}
      options={[...ids].filter(Boolean).map((id) => ({ value: id, title: titleOf(id) }))}
      onChange={(id) => binding.change(() => id)}
    />
  );
}

export function FileControl(props: ControlProps): ReactNode {
  const { label, binding } = props;
  const choose = async (): Promise<void> => {
    const [{ widget }, present] = [props.shape.meta, sharedText(binding)];
    const source = await (widget === 'image'
      ? chooseImageLike(present)
      : chooseSourceLike(present, widget === 'heightMap'));
    if (source) binding.change(() => source);
  };
  return (
    <>
      <TextControl {...props} />
      <IconButton icon={FolderOpen} label={`Choose ${label}`} onClick={() => attempt(choose)} />
    </>
  );
}

function ObjectSearch({ label, onPick }: { label: string; onPick(id: string): void }): ReactNode {
  const [search, setSearch] = useState('');
  const matches = currentLevel().objects.filter(
    (object) => object.kind !== 'weld' && !isJoint(object) && matchesSearch(object, search),
  );
  return (
    <Command label={label} shouldFilter={false}>
      <Command.Input className="command-input" placeholder="Search objects" value={search} onValueChange={setSearch} />
      <Command.List className="command-list">
        <Command.Empty className="empty-state">No object matches.</Command.Empty>
        {matches.slice(0, MOST_MATCHES).map((object, index) => (
          <Command.Item key={index} value={object.id} className="menu-item" onSelect={() => onPick(object.id)}>
            <KindIcon object={object} />
            <span className="clipped">{objectName(object)}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}

export function ObjectControl({ label, shape, binding }: ControlProps): ReactNode {
  const [open, setOpen] = useState(false);
  const id = sharedText(binding);
  const name = useDocument(({ level }) => {
    const object = ownerOf(level, id);
    return object?.id === id ? objectName(object) : id;
  });
  const pick = (picked: string): void => {
    setOpen(false);
    binding.change(() => picked);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button className="select" aria-label={label}>
          <span className={name ? 'clipped' : 'clipped faint'}>
            {name || placeholderOf(binding, shape.meta.absent ?? 'None')}
          </span>
          <ChevronDown />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="menu object-search" aria-label={label} sideOffset={4} collisionPadding={8}>
          <ObjectSearch label={label} onPick={pick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
