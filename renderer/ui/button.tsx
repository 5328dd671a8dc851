import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { isEnabled, runAction, shortcutsOf, type EditorAction } from '../actions/action.ts';
import { useEditorValue } from '../state/store.ts';
import { Tooltip } from './tooltip.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  readonly icon?: LucideIcon;
  readonly variant?: 'plain' | 'primary' | 'quiet';
}

export function Button({ icon: Icon, variant = 'plain', className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${variant} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly shortcut?: string;
  readonly pressed?: boolean;
}

export function IconButton({ label, shortcut, pressed, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <Button variant="quiet" className={`icon ${className}`} aria-label={label} aria-pressed={pressed} {...rest} />
    </Tooltip>
  );
}

interface ActionButtonProps {
  readonly action: EditorAction;
  /** Shows the title beside the icon. */
  readonly labelled?: boolean;
}

export function ActionButton({ action, labelled }: ActionButtonProps): ReactNode {
  const enabled = useEditorValue(() => isEnabled(action));
  const checked = useEditorValue(() => action.checked?.());
  const [shortcut] = shortcutsOf(action);
  const shared = { disabled: !enabled, onClick: () => runAction(action) };
  if (action.icon && !labelled) {
    return <IconButton icon={action.icon} label={action.title} shortcut={shortcut} pressed={checked} {...shared} />;
  }
  return (
    <Tooltip text={shortcut && action.title} shortcut={shortcut}>
      <Button icon={action.icon} aria-pressed={checked} {...shared}>
        {action.title}
      </Button>
    </Tooltip>
  );
}

/** A run of related controls in a toolbar. */
export function ButtonGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="button-group" role="group" aria-label={label}>
      {children}
    </div>
  );
}
