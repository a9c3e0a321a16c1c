//! The requests to a program's own server: each one's wait for the thread, and then its time until the reply.

use super::{FINEST, TimeAxis, label, ms};
use crate::scene::{Font, Rect, SMALLEST_TYPE, Scene, Stroke, TextStyle, View};
use crate::tr;
use crate::trace::{Exchange, NS_PER_MS, Work, snippet};

impl TimeAxis<'_> {
    pub(super) fn served(&self, scene: &mut Scene, indices: &[usize], row: Rect, view: View) {
        let (trace, track) = (self.trace, self.track());
        let end_of = |index: &usize| trace.exchanges[*index].answer.map_or(trace.end_ns(), |(time_ns, _)| time_ns);
        let (mut at, mut free_x) = (indices.partition_point(|index| ms(end_of(index)) < self.window.start), track.x);
        while let Some(index) = indices.get(at).filter(|index| trace.exchanges[**index].step <= self.horizon) {
            let exchange = trace.exchanges[*index];
            let Some(bar) = self.bar(exchange.arrived_ns..end_of(index), row) else { break };
            scene.targets.push((bar, crate::scene::Target::Step(exchange.step)));
            let next = indices.get(at + 1).map(|next| self.x_of(trace.exchanges[*next].arrived_ns));
            let room = Rect { x: free_x, w: next.unwrap_or(f32::MAX).min(self.area.right()) - free_x, ..row };
            self.exchange(scene, exchange, bar, room, view);
            let drawn_ns = self.time_ns_at(bar.right());
            // What follows has no room on its left, which this one's name may have taken.
            (at, free_x) = (indices.partition_point(|index| end_of(index) <= drawn_ns).max(at + 1), room.right());
        }
    }

    /// Its words go where `room` has most space: inside the bar, after it or before it.
    fn exchange(&self, scene: &mut Scene, exchange: Exchange, bar: Rect, room: Rect, view: View) {
        let (theme, lang, taken_ns) = (view.theme, view.lang, self.trace.seek(exchange.step).step().time_ns);
        let waited_ns = taken_ns.saturating_sub(exchange.arrived_ns) / NS_PER_MS * NS_PER_MS;
        let mut handled = bar;
        let wait = handled.cut_left((self.x_of(taken_ns) - bar.x).clamp(0.0, (bar.w - FINEST).max(0.0)), 0.0);
        if wait.w > FINEST {
            scene.rect(wait, 3.0, theme.panel.mix(theme.error, 0.14), Stroke::dashed(1.0, theme.error));
        }
        let hue = if exchange.answer.is_some_and(|(_, status)| (100..400).contains(&status)) {
            theme.hue(Work::Api)
        } else {
            theme.error
        };
        scene.rect(
            handled,
            3.0,
            theme.panel.mix(hue, if handled.w < 8.0 { 1.0 } else { 0.25 }),
            Stroke::solid(1.0, hue),
        );
        let name = &self.trace.texts[exchange.label];
        let reply = match exchange.answer {
            None => tr!(lang, "no-reply"),
            Some((_, 0)) => tr!(lang, "was-cancelled"),
            Some((time_ns, status)) => {
                tr!(lang, "replied", status = status, time = lang.duration(time_ns.saturating_sub(exchange.arrived_ns)))
            }
        };
        let waited =
            (waited_ns > 0).then(|| format!(" · {}", tr!(lang, "has-waited", time = lang.duration(waited_ns))));
        let waited = waited.unwrap_or_default();
        let body = exchange.body.map(|body| format!(" · {}", snippet(&self.trace.texts[body], 40))).unwrap_or_default();
        let texts = [
            format!("{name}{waited} · {reply}{body}"),
            format!("{name}{waited} · {reply}"),
            if waited.is_empty() { format!("{name} · {reply}") } else { format!("{name}{waited}") },
            name.clone(),
        ];
        let style = TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.text);
        let needed = style.width(&texts[0]) + 11.0;
        let before = (bar.x - room.x).min(needed);
        let places = [
            Rect { x: bar.x - before, w: before, ..bar },
            Rect { x: bar.right(), w: room.right() - bar.right(), ..bar },
            bar,
        ];
        label(scene, places.into_iter().max_by_key(|place| place.w.min(needed) as i32).unwrap_or(bar), texts, style);
    }
}
