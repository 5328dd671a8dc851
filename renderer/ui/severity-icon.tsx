import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleX };

export function SeverityIcon({ severity }: { severity: keyof typeof ICONS }): ReactNode {
  const Icon = ICONS[severity];
  return <Icon className={severity} role="img" aria-label={severity} />;
}
