import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { attempt, dismissNotice, useNotices, type Notice } from '../state/notices.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { SeverityIcon } from '../ui/severity-icon.tsx';

function follow(notice: Notice): void {
  dismissNotice(notice);
  void attempt(() => notice.action?.run());
}

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices" aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.message} className="notice" role={notice.severity === 'info' ? 'status' : 'alert'}>
          <SeverityIcon severity={notice.severity} />
          <p className="grow">{notice.message}</p>
          {notice.action && <Button onClick={() => follow(notice)}>{notice.action.title}</Button>}
          <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(notice)} />
        </div>
      ))}
    </div>
  );
}
