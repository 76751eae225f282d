// The organiser's controls: for the whole tournament, and for a match.

import { useSignal } from "@preact/signals";
import { type StartRequest, type TeamEntered, type TournamentView, unwrap } from "pato-truco";
import { useLayoutEffect } from "preact/hooks";
import { urlOf } from "../shared/address";
import { DELETE, POST } from "../shared/api";
import { Choice, Setting } from "../shared/forms";
import { nameOf } from "../shared/names";
import { closeSheet, go, openSheet } from "../shared/navigation";
import { keysOf } from "../shared/objects";
import { Sheet } from "../shared/Sheet";
import { ShareLink } from "../shared/share";
import { keepTournamentKeys } from "../shared/tournaments";
import { Button, CarefulButton } from "./buttons";
import { ListSheet } from "./ListSheet";
import { everyPairing, isDisputed, isKnockout, isOverdue, isTooLate, type OfMatch, today } from "./pairings";
import { EntryForm } from "./player";
import { ScoreForm, sendScore } from "./realCards";
import { admit, remove } from "./teams";
import { change, type InTournament, localName } from "./tournament";
import { ask, words } from "./words";

const MATCHES_NAMED = 6;

/** For one table, or with no `room` for all. */
function MoreTimeButton({ tournament, room }: InTournament & { room?: string | null }) {
  const w = words().run;
  const give = () =>
    tournament.post("time", { seconds: 300, room }, (options) => POST("/v1/tournaments/{id}/time", options));
  return (
    <CarefulButton
      label={w.moreTime}
      warning={room ? w.moreTimeHere : w.moreTimeAll}
      onClick={() => change(give, { not_ready: w.nobodyMissing })}
    />
  );
}

export function MatchSheet(match: OfMatch) {
  const [{ tournament, round, pairing }, w] = [match, words().run];
  const [{ slot, teams, room, reports = [] }, { board }] = [pairing, tournament];
  const name = (winner: string) =>
    tournament.post("results", { round, slot, winner }, (options) => POST("/v1/tournaments/{id}/results", options));
  const isWaiting = board.live.some((table) => table.room === room && table.walkover_in !== null);
  const mayWin = (id: string | null) =>
    id !== pairing.winner && !tournament.team(id)?.disqualified && !isTooLate(board, match);
  return (
    <Sheet title={teams.map((id) => tournament.nameOf(id)).join(" × ")}>
      {reports.map(
        (score, side) =>
          score && (
            <Button
              label={w.takeReport(tournament.nameOf(teams[side]), score.join(" × "))}
              onClick={() => sendScore(match, score)}
            />
          ),
      )}
      {board.cards === "real" && <ScoreForm {...match} />}
      {teams.map(
        (id) =>
          id &&
          mayWin(id) && (
            <CarefulButton
              label={(board.cards === "real" ? w.winsUnplayed : w.wins)(tournament.nameOf(id))}
              warning={w.correctWarning}
              onClick={() => change(() => name(id), { already_playing: w.tooLate })}
            />
          ),
      )}
      {isWaiting && <MoreTimeButton tournament={tournament} room={room} />}
    </Sheet>
  );
}

/** Groups are settled here, once the number of teams is known. */
function StartSheet({ tournament }: InTournament) {
  const [{ board }, w] = [tournament, words().run];
  const count = board.teams.length;
  const suggested = Math.min(board.groups ?? 1, count >> 1);
  const [groups, advance] = [useSignal(suggested), useSignal(board.advance ?? 2)];
  const bySize = [8, 6, 5, 4, 3].map((size) => Math.max(1, Math.round(count / size)));
  const counts = [...new Set([...bySize, suggested])].filter((one) => 2 * one <= count).sort((a, b) => a - b);
  const [least, most] = [Math.floor(count / groups.value), Math.ceil(count / groups.value)];
  const advances = [1, 2, 3, 4].filter((one) => one <= least && one * groups.value > 1);
  const going = advances.includes(advance.value) ? advance.value : 2;
  const wish: StartRequest = { first_day: today(), ...(board.groups && { groups: groups.value, advance: going }) };
  const start = () => tournament.post("start", wish, (options) => POST("/v1/tournaments/{id}/start", options));
  return (
    <Sheet title={w.start}>
      <p>{w.startWarning(count)}</p>
      {board.applicants > 0 && <p class="warning">{w.stillApplying(board.applicants)}</p>}
      {board.groups && (
        <>
          <Setting of={groups} name="groups" legend={w.groups} values={counts} label={String} />
          <Choice
            name="advance"
            legend={w.advance}
            values={advances}
            chosen={going}
            label={String}
            onChoose={(one) => (advance.value = one)}
          />
          <p class="aside">{w.groupsLine(least === most ? `${least}` : `${least}–${most}`, going * groups.value)}</p>
        </>
      )}
      <div class="buttons">
        <Button class="plain" label={words().cancel} onClick={closeSheet} />
        <Button class="red" id="confirm" label={w.start} onClick={() => change(start)} />
      </div>
    </Sheet>
  );
}

/** Teams that are not on the board, each with the way in. */
function Outside({ tournament, teams, isRemoved }: InTournament & { teams?: TeamEntered[]; isRemoved?: boolean }) {
  const w = words().run;
  return (
    <ul>
      {teams?.map((team) => (
        <li class="tournament-fixture" key={team.id}>
          <div>
            <b>{localName(team)}</b>
            <small>{isRemoved ? words().removed : team.players.map((player) => nameOf(player)).join(", ")}</small>
          </div>
          <Button
            class="teal small"
            label={isRemoved ? w.restore : w.approve}
            onClick={() => admit(tournament, team.id)}
          />
          {!isRemoved && <Button label={w.decline} onClick={() => ask(() => remove(tournament, team.id))} />}
        </li>
      ))}
    </ul>
  );
}

/** The matches that wait for the organiser to decide. */
function Undecided({ tournament }: InTournament) {
  const waiting = everyPairing(tournament.board).filter(({ pairing }) => isDisputed(pairing) || isOverdue(pairing));
  return (
    <ul>
      {waiting.slice(0, MATCHES_NAMED).map((one) => (
        <li class="tournament-fixture" data-overdue>
          <div>
            <b>{one.pairing.teams.map((id) => tournament.nameOf(id)).join(" × ")}</b>
            <small>{isDisputed(one.pairing) ? words().real.dispute : words().league.overdue}</small>
          </div>
          <Button
            class="red small"
            label={words().run.decide}
            onClick={() => openSheet(<MatchSheet tournament={tournament} {...one} />)}
          />
        </li>
      ))}
    </ul>
  );
}

function MoreSheet({ tournament }: InTournament) {
  const [{ id, url, keys, board }, w] = [tournament, words().run];
  const setEntry = (entry: TournamentView["entry"]) =>
    ask(() => POST("/v1/tournaments/{id}/entry", { ...tournament.as(), body: { entry } }).then(unwrap));
  async function close() {
    unwrap(await DELETE("/v1/tournaments/{id}", tournament.as()));
    go("c");
    keepTournamentKeys(id, null);
  }
  return (
    <Sheet title={w.title}>
      {board.status === "open" && (
        <Choice
          name="entry"
          legend={w.entry}
          values={keysOf(w.entries)}
          chosen={board.entry}
          label={(one) => w.entries[one]}
          onChoose={setEntry}
        />
      )}
      <p>{w.tvHow}</p>
      <a class="link" href={urlOf(`c/${id}?tv`)} target="_blank" rel="noopener">{`${url}?tv`}</a>
      <p>{w.ownLinkHow}</p>
      <ShareLink url={`${url}#organiser=${keys.organiser}`} label={w.ownLink} text={w.ownLink} />
      <CarefulButton class="red small" label={w.close} warning={w.closeWarning} onClick={() => ask(close)} />
    </Sheet>
  );
}

/** Whether a late team may find a place. The server has the last word. */
function hasRoom(board: TournamentView) {
  const rounds = board.format === "knockout" ? board.rounds.slice(0, 1) : board.rounds;
  const byes = rounds.flatMap((pairings, round) =>
    pairings.flatMap((pairing) => (pairing.teams[1] ? [] : { round, pairing })),
  );
  if (board.format === "swiss")
    return rounds.length < board.round_count || byes.some(({ round }) => round === rounds.length - 1);
  return !(board.groups && isKnockout(board, board.rounds.length - 1)) && byes.some((bye) => !isTooLate(board, bye));
}

export function OrganiserPanel({ tournament }: InTournament) {
  const [w, { board, keys, entries }] = [words().run, tournament];
  const { status, teams, paused, live } = board;
  useLayoutEffect(() => tournament.wantEntries(), [keys.organiser, teams.length, board.applicants]);
  if (!keys.organiser) return null;
  const pause = () =>
    tournament.post("pause", { paused: !paused }, (options) => POST("/v1/tournaments/{id}/pause", options));
  const openList = () => openSheet(<ListSheet tournament={tournament} />);
  const openEntry = () =>
    openSheet(
      <Sheet title={words().enter}>
        <EntryForm tournament={tournament} />
      </Sheet>,
    );
  return (
    <section class="panel tournament-run">
      <h2>{w.title}</h2>
      <Undecided tournament={tournament} />
      <Outside tournament={tournament} teams={entries.value?.applicants} />
      {status === "open" && teams.length > 1 && (
        <Button
          class="gold large"
          id="start"
          label={w.start}
          onClick={() => openSheet(<StartSheet tournament={tournament} />)}
        />
      )}
      <div class="buttons">
        {status === "open" && <Button label={words().list.title} onClick={openList} />}
        {status === "open" && !tournament.me.value && <Button label={w.playToo} onClick={openEntry} />}
        {status === "playing" && <Button label={paused ? w.resume : w.pause} onClick={() => change(pause)} />}
        {status === "playing" && hasRoom(board) && <Button label={words().list.late} onClick={openList} />}
        {live.some((table) => table.walkover_in !== null) && <MoreTimeButton tournament={tournament} />}
        <Button label={w.more} onClick={() => openSheet(<MoreSheet tournament={tournament} />)} />
      </div>
      {status === "open" && <Outside tournament={tournament} teams={entries.value?.removed.slice(-3)} isRemoved />}
      {status !== "finished" && <p class="aside">{teams.length > 1 ? w.tapTeam : words().errors.not_ready}</p>}
    </section>
  );
}
