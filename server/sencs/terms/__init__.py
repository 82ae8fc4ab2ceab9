"""Words to numbers. Workers import this, so it needs neither numpy nor the model."""
