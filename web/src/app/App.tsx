// The whole page. It outlives every screen, so whatever must follow a person from one to the next belongs here.

import { Announcer, isBusy, Toast } from "../shared/feedback";
import { t } from "../shared/language";
import { HomeButton, Loading, Message } from "../shared/layout";
import { lazy } from "../shared/lazy";
import { SheetDialog } from "../shared/Sheet";
import { Due } from "./Due";
import { Expired, RoomScreen } from "./RoomScreen";
import { arrival, type Route } from "./routes";

const Home = lazy(() => import("../home/Home"));
const Replay = lazy(() => import("../replay"));
const Players = lazy(() => import("../players"));
const Tournaments = lazy(() => import("../tournament"));
const Scorepad = lazy(async () => ({ default: (await import("../tournament")).KitchenPad }));
// Every screen leads home, and the server may be out of reach by then. An invite's first card comes before that.
addEventListener("pointerdown", () => document.querySelector("main.lobby") || Home.preload());

function Screen({ route }: { route: Route }) {
  switch (route.screen) {
    case "home":
      return <Home meanwhile={<Loading />} />;
    case "room":
      return <RoomScreen {...route} />;
    case "replay":
      return <Replay {...route} meanwhile={<Loading text={t().replay.loading} />} />;
    case "tournament":
      return <Tournaments {...route} meanwhile={<Loading text={t().home.tournaments} />} />;
    case "scorepad":
      return <Scorepad meanwhile={<Loading />} />;
    case "players":
      return <Players {...route} meanwhile={<Loading />} />;
    case "expired":
      return <Expired />;
    case "lost":
      return (
        <Message title={t().status.noPage} text={t().status.noPageWhy}>
          <HomeButton />
        </Message>
      );
  }
}

export function App() {
  const { route, count } = arrival.value;
  return (
    <>
      <Due route={route} />
      <div id="page" aria-busy={isBusy.value || undefined}>
        <Screen key={count} route={route} />
      </div>
      <SheetDialog screen={count} />
      <Toast />
      <Announcer />
    </>
  );
}
