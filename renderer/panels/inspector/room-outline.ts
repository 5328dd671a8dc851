import { roomOf, setFields, setOutline, type Changes, type Level, type LevelObject } from '../../../core/authoring.ts';
import { currentLevel } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import { onLevelPlot } from '../../tools/rooms/room-handles.ts';
import { refusalOf } from '../../tools/rooms/trial.ts';

/** Walls follow a typed corner as they do a dragged one. An outline that is reset, or is not yet valid, is only a field. */
export function reshapeRooms(
  level: Level,
  groups: readonly LevelObject[],
  changesOf: (group: LevelObject) => Changes,
): Level {
  const refusal = refusalOf(() => {
    for (const group of groups) {
      const [room, { outline }] = [roomOf(level, group.id), changesOf(group)];
      level =
        room && Array.isArray(outline)
          ? onLevelPlot(room, setOutline(level, room.id, outline))
          : setFields(level, [group.id], { outline });
    }
  });
  if (refusal) notify('info', refusal.message);
  return refusal ? currentLevel() : level;
}
