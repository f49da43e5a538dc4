"""Runs a bank of single-precision Kalman filters, and prints their RMS error in position."""

import numpy as np

FILTERS, STATES, SENSORS, STEPS, DT = 2000, 9, 3, 1000, 0.1
REAL = np.float32

identity = np.eye(STATES, dtype=REAL)
motion = np.kron([[1, DT, DT * DT / 2], [0, 1, DT], [0, 0, 0.9]], np.eye(3)).astype(REAL)
motion_noise = REAL(0.01) * identity
sensor = np.eye(SENSORS, STATES, dtype=REAL)
sensor_noise = np.eye(SENSORS, dtype=REAL)

random = np.random.default_rng(2)
truth = np.zeros((FILTERS, STATES), REAL)
estimate = truth.copy()
covariance = np.tile(identity, (FILTERS, 1, 1))
squared_error = 0.0
for _ in range(STEPS):
    truth = truth @ motion.T + REAL(0.1) * random.standard_normal((FILTERS, STATES), REAL)
    reading = truth[:, :SENSORS] + random.standard_normal((FILTERS, SENSORS), REAL)

    estimate = estimate @ motion.T
    covariance = motion @ covariance @ motion.T + motion_noise

    cross = covariance @ sensor.T
    gain = cross @ np.linalg.inv(sensor @ cross + sensor_noise)
    estimate = estimate + (gain @ (reading - estimate[:, :SENSORS])[..., None])[..., 0]
    kept = identity - gain @ sensor
    covariance = (kept @ covariance @ kept.transpose(0, 2, 1)
                  + gain @ sensor_noise @ gain.transpose(0, 2, 1))
    squared_error += float(((estimate - truth)[:, :SENSORS] ** 2).mean())
print((squared_error / STEPS) ** 0.5)
