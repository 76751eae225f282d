// Whether a table plays on once a match has ended.

/** @import { Room } from "../protocol.js" */

/** @param {Room} room */
export const isMidSeries = ({ best_of, ending, series }) =>
  best_of > 1 && ending === "played" && series.winner === null;

/** A locked table keeps its seats as they are, and plays one series. @param {Room} room */
export const isSpent = (room) => room.locked && room.status === "finished" && !isMidSeries(room);
