import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** What an empty panel shows: its children say what to do next. */
export function EmptyState({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty-state">
      <Icon />
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}
