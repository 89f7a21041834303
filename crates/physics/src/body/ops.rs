//! The body operations that are the same in 2D and 3D. The two kinds of body share no trait, so it takes a macro.

/// Declares the operations on the velocity of a `$body` of `$d` dimensions.
macro_rules! velocity_ops {
    ($body:ident, $d:literal) => {
        /// Replaces the velocity with a vector of any type.
        #[inline]
        pub fn set_velocity<B: $body + ?Sized>(
            body: &mut B,
            velocity: impl IntoVector<B::Real, $d>,
        ) {
            body.set_linear_velocity(B::Vector::from(velocity.into_vector().into()));
        }

        /// Replaces the whole velocity with `direction·speed`.
        #[inline]
        pub fn replace_velocity_along<B: $body + ?Sized>(
            body: &mut B,
            direction: impl IntoVector<B::Real, $d>,
            speed: B::Real,
        ) {
            set_velocity(body, motion::scale(direction, speed));
        }

        /// Adds speed in a direction, by [`motion::add_along`].
        #[inline]
        pub fn add_velocity_along<B: $body + ?Sized>(
            body: &mut B,
            direction: impl IntoVector<B::Real, $d>,
            speed: B::Real,
        ) {
            set_velocity(body, motion::add_along(body.linear_velocity(), direction, speed));
        }

        /// Removes motion into a surface, by [`motion::cancel_into`].
        #[inline]
        pub fn cancel_velocity_into<B: $body + ?Sized>(
            body: &mut B,
            normal: impl IntoVector<B::Real, $d>,
            fraction: B::Real,
        ) {
            set_velocity(body, motion::cancel_into(body.linear_velocity(), normal, fraction));
        }

        /// [`motion::cancel_into`], then [`motion::add_along`], in one write.
        #[inline]
        pub fn leave_surface<B: $body + ?Sized>(
            body: &mut B,
            normal: impl IntoVector<B::Real, $d>,
            speed: B::Real,
        ) {
            let normal = normal.into_vector();
            let resting = motion::cancel_into(body.linear_velocity(), normal, B::Real::ONE);
            set_velocity(body, motion::add_along(resting, normal, speed));
        }

        /// Replaces the velocity with the [`motion::bounce`] of `incoming`.
        #[inline]
        pub fn bounce_velocity<B: $body + ?Sized>(
            body: &mut B,
            incoming: impl IntoVector<B::Real, $d>,
            normal: impl IntoVector<B::Real, $d>,
            out: B::Real,
            keep: B::Real,
        ) {
            set_velocity(body, motion::bounce(incoming, normal, out, keep));
        }

        /// Moves the speed in a direction toward `target`, by [`motion::approach_component_along`].
        #[inline]
        pub fn approach_velocity_along<B: $body + ?Sized>(
            body: &mut B,
            direction: impl IntoVector<B::Real, $d>,
            target: B::Real,
            acceleration: B::Real,
            dt: B::Real,
        ) {
            let velocity = body.linear_velocity();
            set_velocity(
                body,
                motion::approach_component_along(velocity, direction, target, acceleration, dt),
            );
        }

        /// Sets the speed in a direction, by [`motion::with_component_along`].
        #[inline]
        pub fn set_velocity_along<B: $body + ?Sized>(
            body: &mut B,
            direction: impl IntoVector<B::Real, $d>,
            speed: B::Real,
        ) {
            set_velocity(
                body,
                motion::with_component_along(body.linear_velocity(), direction, speed),
            );
        }

        /// Turns the whole speed onto a line, by [`motion::redirect_along`].
        #[inline]
        pub fn redirect_velocity_along<B: $body + ?Sized>(
            body: &mut B,
            direction: impl IntoVector<B::Real, $d>,
        ) {
            if let Some(velocity) = motion::redirect_along(body.linear_velocity(), direction) {
                set_velocity(body, velocity);
            }
        }

        /// Accelerates in a direction, by [`motion::accelerate_along`].
        #[inline]
        pub fn accelerate_along<B: $body + ?Sized>(
            body: &mut B,
            direction: impl IntoVector<B::Real, $d>,
            acceleration: B::Real,
            dt: B::Real,
        ) {
            set_velocity(
                body,
                motion::accelerate_along(body.linear_velocity(), direction, acceleration, dt),
            );
        }

        /// Limits the speed, by [`motion::clamp_length`].
        #[inline]
        pub fn clamp_speed<B: $body + ?Sized>(body: &mut B, top: B::Real) {
            if let Some(velocity) = motion::clamp_length(body.linear_velocity(), top) {
                set_velocity(body, velocity);
            }
        }

        /// Takes `amount` off the speed, by [`motion::shorten_by`].
        #[inline]
        pub fn reduce_speed<B: $body + ?Sized>(body: &mut B, amount: B::Real) {
            if let Some(velocity) = motion::shorten_by(body.linear_velocity(), amount) {
                set_velocity(body, velocity);
            }
        }

        /// Slows in proportion to the speed, by [`motion::apply_linear_drag`].
        #[inline]
        pub fn apply_linear_drag<B: $body + ?Sized>(body: &mut B, drag: B::Real, dt: B::Real) {
            set_velocity(body, motion::apply_linear_drag(body.linear_velocity(), drag, dt));
        }

        /// Accelerates against the body's up, by [`Vertical::apply_gravity`].
        #[inline]
        pub fn apply_gravity<B: $body + ?Sized>(
            body: &mut B,
            g: B::Real,
            dt: B::Real,
            scale: B::Real,
        ) {
            let vertical = Vertical::new(body.against_gravity());
            set_velocity(body, vertical.apply_gravity(body.linear_velocity(), g, dt, scale));
        }
    };
}

pub(crate) use velocity_ops;
